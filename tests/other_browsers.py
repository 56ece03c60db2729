"""Firefox and WebKit, each through its own driver. Both drivers have the methods that are used."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT_DRIVER = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


class Window:
    """`resize` sets the outer size of the window."""

    def __init__(self, driver, visit, resize):
        self._driver, self.visit, self._resize = driver, visit, resize

    def run(self, script, *arguments):
        """Calls a function that is written in JavaScript."""
        return self._driver.execute_script(f"return ({script})(...{list(arguments)!r})")

    def set_viewport(self, width, height):
        self._resize(width, height)
        time.sleep(0.3)
        more = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._resize(width + more[0], height + more[1])
        self.wait_until(f"() => innerWidth == {width} && innerHeight == {height}")

    def wait_until(self, script):
        deadline = time.monotonic() + 30
        while not (found := self.run(script)):
            assert time.monotonic() < deadline, (script, self.run("() => document.body.innerText"))
            time.sleep(0.02)
        return found

    def click(self, selector):
        self.wait_until(
            f"() => !document.getAnimations().length && !!document.querySelector({selector!r})"
        )
        self._driver.find_element("css selector", selector).click()


@contextmanager
def firefox():
    from marionette_driver.marionette import Marionette

    driver = Marionette(bin=FIREFOX, headless=True, port=0, gecko_log="firefox.log")
    try:
        driver.start_session()
        yield Window(
            driver, driver.navigate, lambda w, h: driver.set_window_rect(width=w, height=h)
        )
    finally:
        driver.quit(in_app=False, clean=True)
        driver.cleanup()


@contextmanager
def webkit():
    from selenium import webdriver

    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(WEBKIT_DRIVER, env=os.environ | display)
        driver = stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))
        yield Window(driver, driver.get, driver.set_window_size)
