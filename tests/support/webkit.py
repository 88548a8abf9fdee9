"""Debian's WebKitGTK, which is Safari's engine, in a phone-sized window on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.server import HOME_NETWORK


def minibrowser():
    """None unless everything that it needs is installed."""
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    return found if shutil.which("WebKitWebDriver") and shutil.which("Xvfb") else None


@contextmanager
def virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def safari(server, folder):
    """The server is its proxy, and so answers for a name that is no secure context."""
    # Without this, the toolbar keeps the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    options = WebKitGTKOptions()
    options.binary_location = str(minibrowser())
    options.add_argument("--automation")
    options.set_capability("proxy", {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"})
    with virtual_screen() as display:
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
        service = WebKitGTKService(env=os.environ | homes | {"DISPLAY": display, "NO_AT_BRIDGE": "1"})
        with WebKitGTK(options, service) as driver:
            driver.set_page_load_timeout(30)
            phone = Safari(driver)
            phone.resize(360, 600)
            yield phone


class Safari:
    def __init__(self, driver):
        self.driver = driver

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait(self, condition, message):
        return WebDriverWait(self.driver, 15, 0.05, [WebDriverException]).until(lambda _: condition(), message)

    def resize(self, width, height):
        self.driver.set_window_size(width, height + self.value("outerHeight - innerHeight"))
        self.wait(lambda: self.value("innerWidth") == width, f"The window is not {width} px wide")

    def open(self, path):
        self.driver.get(f"http://{HOME_NETWORK}{path}")
        # The driver may return before the page's scripts have run.
        self.wait(lambda: self.value("document.readyState") == "complete", f"{path} did not load")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def shows(self, selector, text):
        self.wait(
            lambda: text in " ".join(self.find(selector).get_property("textContent").split()),
            f"{selector}: no {text!r}",
        )

    def at_version(self, version):
        self.wait(lambda: self.find(f"#page[data-version='{version}']"), f"Not at version {version}")

    def tap(self, *selectors):
        """Waits for the page's scripts, and for the guard against double taps to lift."""
        ready = "document.readyState === 'complete' && !document.querySelector('.shield, .waiting, .settling')"
        for selector in selectors:
            found = self.wait(lambda selector=selector: self.value(ready) and self.find(selector), f"No {selector}")
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", found)
            found.click()

    def type(self, name, text):
        self.tap(f"[name={name}]")
        self.find(f"[name={name}]").clear()
        self.find(f"[name={name}]").send_keys(text)
