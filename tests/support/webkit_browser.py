#!/usr/bin/python3
"""A bare WebKitGTK window for WebDriver. Unlike MiniBrowser under automation, it keeps its storage between runs.

It runs on the system's Python, which has Debian's python3-gi, and keeps its data in the XDG folders.
"""

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402


def started(context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MiniBrowser")
    session.set_application_info(about)
    session.connect("create-web-view", lambda _: view)
    session.connect("will-close", lambda _: GLib.idle_add(Gtk.main_quit))
    if proxy := GLib.getenv("PHONE_PROXY"):
        settings = WebKit2.NetworkProxySettings.new(proxy, ["127.0.0.1"])
        context.get_website_data_manager().set_network_proxy_settings(WebKit2.NetworkProxyMode.CUSTOM, settings)


context = WebKit2.WebContext.get_default()
context.set_automation_allowed(True)
context.connect("automation-started", started)
view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
window = Gtk.Window(default_width=360, default_height=600, child=view)
window.show_all()
Gtk.main()
