"""A real Chromium that reaches loopback only. Import `chromium` and `tab` into a folder's conftest.py."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        pytest.fail("These tests need Chromium: apt-get install chromium (or set CHROMIUM)", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@contextmanager
def new_tab(chromium, **settings):
    """Fails if a script throws or the page's own security policy has to stop something."""
    errors = []
    with chromium.new_context(**settings) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda note: "Security Policy" in note.text and errors.append(note.text))
        yield page
    assert not errors


@pytest.fixture
def tab(chromium):
    with new_tab(chromium) as page:
        yield page


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
