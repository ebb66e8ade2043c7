"""The built site on a plain file server, under a path, and headless Chromium. `.ci/web` runs these tests."""

import os
import shutil
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, sync_playwright
from tab import PATIENCE, serving

FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]
# For `Tab.rest`.
COUNT_CALLS = """window.calls = 0;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...values) => {
  const { exports } = await instantiate(...values);
  return { exports: { ...exports, corelife_request: (length) => (window.calls++, exports.corelife_request(length)) } };
};"""


@pytest.fixture(scope="session")
def site() -> Iterator[str]:
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "these tests need chromium on the PATH, or its path in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def profile(browser: Browser) -> Iterator[Callable[..., BrowserContext]]:
    """Give a function that makes a fresh profile. Its pages must log no error, and load nothing from elsewhere."""
    contexts: list[BrowserContext] = []
    faults: list[str] = []
    own = ("http://127.0.0.1:", "data:", "blob:", "file:")

    def make(**options: Any) -> BrowserContext:
        usual = {"viewport": {"width": 1024, "height": 680}, "permissions": ["clipboard-read", "clipboard-write"]}
        context = browser.new_context(**{**usual, **options})
        context.set_default_timeout(PATIENCE)
        context.add_init_script(COUNT_CALLS)
        context.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda request: None if request.url.startswith(own) else faults.append(request.url))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not faults
