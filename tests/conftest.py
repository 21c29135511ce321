import os
import shutil
import signal

import pytest
from hypothesis import settings

os.environ["OMP_NUM_THREADS"] = "1"

# A background job starts with Ctrl-C ignored, and would hand that on to the commands that tests interrupt.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, lambda *_: None)

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


QUIET = [
    *("--disable-background-networking", "--disable-component-update"),
    *("--disable-sync", "--disable-quic", "--no-first-run"),
]


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Without a system Chromium, the path is None and Playwright uses its own.
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A browser tab. The test fails on any console error, or any request that leaves this machine."""
    tab = browser.new_page()
    faults = []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    tab.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1"), refuse)
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield tab
    tab.close()
    assert faults == []
