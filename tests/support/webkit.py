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

BROWSER = Path(__file__).with_name("webkit_browser.py")


def installed():
    needed = (
        shutil.which("WebKitWebDriver"),
        shutil.which("Xvfb"),
        *Path("/usr/lib").glob("*/gir*/WebKit2-4.1.typelib"),
    )
    return len(list(filter(None, needed))) > 2 and Path("/usr/lib/python3/dist-packages/gi").exists()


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
    """The server is its proxy, and so answers for a name that is no secure context. Its storage is in `folder`."""
    options = WebKitGTKOptions()
    options.binary_location = str(BROWSER)
    with virtual_screen() as display:
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
        own = {"DISPLAY": display, "NO_AT_BRIDGE": "1", "PHONE_PROXY": server.url}
        service = WebKitGTKService(env=os.environ | homes | own)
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

    def open(self, path, origin=f"http://{HOME_NETWORK}"):
        self.driver.get(origin + path)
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
