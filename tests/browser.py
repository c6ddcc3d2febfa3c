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
        self.messages = page.locator(".channel-message:visible")
        self._wait()

    @property
    def last(self):
        return self.messages.last

    def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        if picker.locator("option:checked").inner_text() != name:
            (chosen,) = picker.select_option(label=name)
            self.page.wait_for_function("id => simcordPreview.viewerId == id", arg=chosen)
            self._wait()

    def open(self, channel):
        self.do(lambda: self.page.locator("#channel-picker").select_option(label=channel))

    def tap(self, label, message=None):
        buttons = (message or self.last).locator(".component-button")
        self.do(buttons.filter(has_text=label).first.tap)

    def pick(self, index):
        self.last.get_by_role("combobox").first.tap()
        self.do(self.page.get_by_role("listbox").get_by_role("option").nth(index).tap)

    def write(self, command, **options):
        """Fill in a slash command. An option is typed text, or a path to upload."""
        suggestions = self.page.locator(".command-popup").get_by_role("option")
        self.page.locator("#channel-composer-input").fill(f"/{command}")
        suggestions.first.tap()
        for name, value in options.items():
            field = self.page.locator(f".command-pill[data-option='{name}']")
            if not field.count():
                self.page.locator(".command-ghost").tap()
                suggestions.filter(has=self.page.get_by_text(name, exact=True)).tap()
            if not isinstance(value, str):
                field.locator("input[type=file]").set_input_files(value)
                continue
            has_choices = field.locator("input").get_attribute("role") == "combobox"
            field.locator("input").fill(value)
            if has_choices and name != "play":
                suggestions.filter(has_text=value).first.tap()

    def slash(self, command, **options):
        self.write(command, **options)
        self.do(self.page.locator("#send-message").tap)

    def do(self, action):
        """Act, and wait until the page shows the answer."""
        self._wait()
        before = self.page.evaluate("simcordPreview.lastAction?.requestId ?? null")
        action()
        self.page.wait_for_function(
            "id => (simcordPreview.lastAction?.requestId ?? id) != id", arg=before
        )
        self._wait()

    def _wait(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")


@contextmanager
def demo_on_a_phone(prelude="pass"):
    """`prelude` is Python to run in the demo's process first."""
    # Tests that are started in the background ignore Ctrl-C, and the demo would inherit that.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{heed}\n{prelude}\nfrom bot.cli import main; main()"
    command = [sys.executable, "-c", code, "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            address = demo.stdout.readline().split()[1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                size = {"width": 390, "height": 750}
                page = browser.new_page(viewport=size, is_mobile=True, has_touch=True)
                page.goto(address)
                yield Phone(page)
        finally:
            demo.send_signal(signal.SIGINT)
