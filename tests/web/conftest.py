"""Chromium and Firefox, for the tests that need a real browser."""

import asyncio
import os

import pytest
import pytest_asyncio

from tests import resources
from tests.web import firefox as bidi
from tests.web.tables import open_hall
from tests.web.visitors import Visitor


def pytest_generate_tests(metafunc):
    """Every test runs in Chromium. Its markers and a variable say whether it runs in Firefox."""
    if "launched" not in metafunc.fixturenames:
        return
    choice = os.environ.get("BOARDHALL_TEST_FIREFOX", "marked")
    if choice not in ("all", "marked", "none"):
        raise pytest.UsageError("BOARDHALL_TEST_FIREFOX must be all, marked or none")
    marked = metafunc.definition.get_closest_marker
    wanted = choice == "all" or (choice == "marked" and marked("firefox"))
    names = ["chromium", "firefox"] if wanted and not marked("chromium_only") else ["chromium"]
    metafunc.parametrize("launched", names, indirect=True, scope="module")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    """One for all tests, which must therefore share an event loop."""
    try:
        from playwright.async_api import async_playwright, expect
    except ImportError:
        resources.missing("playwright")
    expect.set_options(timeout=20_000)
    async with async_playwright() as started:
        yield started


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(playwright):
    # The headless shell opens a page in a third of the CPU time that the whole browser takes.
    executable = resources.program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    # Without a GPU, emulating one costs more than drawing in software. Fewer processes cost less.
    flags = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
    browser = await playwright.chromium.launch(executable_path=executable, args=flags)
    yield browser
    await browser.close()


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def firefox(playwright, tmp_path_factory):
    executable = resources.program("firefox-esr", "firefox")
    browser = await bidi.launch(playwright, executable, tmp_path_factory.mktemp("firefox"))
    yield browser
    await browser.close()


@pytest.fixture(scope="module")
def launched(request):
    """Each browser in turn. A module's fixture that shares pages among tests starts from this."""
    return request.getfixturevalue(request.param)


@pytest_asyncio.fixture(loop_scope="session")
async def browser(launched):
    """A Playwright `Browser`. No page, cookie or stored value is left for the next test."""
    shared = list(launched.contexts)
    yield launched
    for context in launched.contexts:
        if context not in shared:
            await context.close()


@pytest_asyncio.fixture(loop_scope="session")
async def hall(browser, server):
    async with open_hall(browser, server) as hall:
        yield hall


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, server):
    """Opens the lobby as a new person. A script error, dialog or breach of its policy fails."""
    faults, one_at_a_time = [], asyncio.Lock()

    async def open_lobby(address="", server=server, context=None, **device):
        """With a `context`, it is another tab of that browser."""
        context = context or await browser.new_context(reduced_motion="reduce", **device)
        # Firefox cannot open a tab while it is still opening the window.
        async with one_at_a_time:
            page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        await page.goto(address if address.startswith("http") else f"{server.url}/{address}")
        await page.locator("main > div").wait_for(state="attached")
        return Visitor(page, server)

    yield open_lobby
    assert faults == []
