"""The demo, in Chromium at a phone's width."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


class Phone:
    def __init__(self, page):
        self.page = page
        self._wait()

    @property
    def last(self):
        return self.page.locator("#channel-message-list > *").last

    def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        if picker.locator("option:checked").inner_text() != name:
            self._do(lambda: picker.select_option(label=name))

    def tap(self, label):
        self._do(self.last.get_by_role("button", name=label).first.click)

    def pick(self, index):
        self.last.get_by_role("combobox").click()
        self._do(self.page.get_by_role("listbox").get_by_role("option").nth(index).click)

    def slash(self, command):
        self.page.locator("#channel-composer-input").fill(f"/{command}")
        self.page.get_by_role("listbox").get_by_role("option").first.click()
        self.page.keyboard.press("Escape")  # closes the list of options
        self._do(lambda: self.page.locator(".command-chip").press("Enter"))

    def _do(self, action):
        before = self.page.evaluate("simcordPreview.publishedRevision")
        action()
        self._wait(before)

    def _wait(self, after=0):
        self.page.wait_for_function(
            "after => window.simcordPreview?.ready && simcordPreview.publishedRevision > after",
            arg=after,
        )


@contextmanager
def demo_on_a_phone(prelude="pass"):
    """`prelude` is Python to run in the demo's process first."""
    command = [sys.executable, "-c", f"{prelude}\nfrom bot.cli import main; main()", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            address = demo.stdout.readline().split()[1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                page = browser.new_page(viewport={"width": 390, "height": 900})
                page.goto(address)
                yield Phone(page)
        finally:
            demo.send_signal(signal.SIGINT)
