"""What all the lobby's pages share: sign-in, the header, languages, outages and stray presses."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.api import guest
from tests.web.visitors import SIDEWAYS, UPRIGHT

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.firefox
async def test_two_tabs_on_a_first_visit_are_one_guest_without_web_locks(browser, visit):
    context = await browser.new_context()
    await context.add_init_script("delete Navigator.prototype.locks")
    both_have_asked = asyncio.Barrier(2)

    async def hold(route):
        await both_have_asked.wait()
        await route.continue_()

    await context.route("**/v1/sessions:guest", hold)
    tabs = await asyncio.gather(visit(context=context), visit("#/profile", context=context))
    name = (await tabs[0].caller()).get("players/me")["displayName"]
    for tab in tabs:
        await expect(tab.page.locator("#me")).to_have_text(name)
    await tabs[1].page.get_by_label("Your name").fill("Ada")
    await tabs[1].press("Save")
    await expect(tabs[0].page.locator("#me")).to_have_text("Ada")


@pytest.mark.firefox
async def test_a_danish_phone_gets_danish_under_a_slim_header_and_can_choose_english(visit, server):
    ada = await visit(viewport=UPRIGHT, locale="da-DK")
    me = await ada.caller()
    me.post("matches", game="chess", fixedSeats=True, seats=[{}, {"botLevel": 1}])
    await expect(ada.page).to_have_title("(1) Din tur · Boardhall")
    await expect(ada.card("Dine partier")).to_contain_text("Skak · Standard · Uden ur")
    for viewport, most in [(SIDEWAYS, 32), (UPRIGHT, 40)]:
        await ada.page.set_viewport_size(viewport)
        assert (await ada.page.locator("header").bounding_box())["height"] <= most
        await expect(ada.page.locator("#due")).to_be_in_viewport(ratio=1)
        assert not await ada.overflows()

    other = guest(server, "Bo").id
    lists = ("matches", "watch", "leaderboard", "contacts")
    players = ("profile", "player/me", f"player/{other}", f"challenge/{other}")
    for page in (*lists, *players, "join/x", "match/x"):
        before = await ada.page.locator("main > div").element_handle()
        await ada.page.evaluate("page => location.hash = `#/${page}`", page)
        await before.wait_for_element_state("hidden")
        text = await ada.page.locator("body").inner_text()
        assert not re.search(r"[a-z]\.[a-zA-Z]|[{}]|\b(the|you|your|match)\b", text, re.I), page
        assert not await ada.overflows()
    await expect(ada.page.locator("main")).to_contain_text("Partiet findes ikke")

    await ada.open_menu()
    await ada.pick(Sprog="English")
    await expect(ada.page.locator("main")).to_contain_text("This match does not exist")
    await expect(ada.page.locator("html")).to_have_attribute("lang", "en")
    await ada.follow("Leaders")
    await expect(ada.card("Leaderboard")).to_be_visible()
    await expect(ada.page.locator("#more")).to_be_hidden()


@pytest.mark.firefox
async def test_a_new_button_takes_no_press_meant_for_the_old_one(visit):
    ada = await visit()
    me = await ada.caller()
    for game in ("chess", "draughts"):
        me.post("tickets", game=game, timeControl={"perMove": "7200s"})
    await ada.follow("My matches")
    cancel = ada.card("Your searches").get_by_role("button", name="Cancel").first
    await cancel.hover()
    # This looks in the very task of the change, so the machine's speed does not matter.
    await cancel.evaluate(
        """(button) => {
            const { x, y } = button.getBoundingClientRect();
            window.under = () => document.elementFromPoint(x + 9, y + 9).textContent;
            window.hits = [];
            const watch = new MutationObserver(() => hits.push(
                document.elementFromPoint(x + 9, y + 9).matches(".settling")));
            watch.observe(document.querySelector("main"), { childList: true, subtree: true });
        }"""
    )
    await cancel.click()
    await expect(ada.card("Your searches").get_by_role("listitem")).to_have_count(1)
    await ada.page.wait_for_function("() => under() === 'Cancel'")
    await ada.follow("Leaders")
    await expect(ada.card("Leaderboard")).to_be_visible()
    assert await ada.page.evaluate("hits") == [True, True]
    # The same test in the next browser would be paired with it.
    (left,) = me.get("tickets")["tickets"]
    me.request("DELETE", f"tickets/{left['id']}")


async def test_a_page_that_failed_in_an_outage_recovers(visit, start_server):
    server = await asyncio.to_thread(start_server)
    ada = await visit(server=server)
    await ada.page.clock.install()
    await asyncio.to_thread(server.stop)
    async with ada.page.expect_event("requestfailed", lambda it: "leaderboards" in it.url):
        await ada.follow("Leaders")
    await ada.page.clock.fast_forward(31_000)
    await expect(ada.page.locator("main")).to_contain_text("The server cannot be reached")
    await asyncio.to_thread(server.start)
    await expect(ada.card("Leaderboard")).to_be_visible()
    await expect(ada.page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("lost", ["**/v1/**", "**/sdk/table/language.js"])
async def test_a_first_visit_in_an_outage_recovers(browser, server, lost):
    page = await (await browser.new_context()).new_page()
    await page.clock.install()
    await page.route(lost, lambda route: route.fulfill(status=500, body="down"))
    await page.goto(server.url)
    if "v1" in lost:
        await expect(page.get_by_text("It will load by itself")).to_be_visible()
    await page.unroute(lost)
    await page.clock.fast_forward(6000)
    await expect(page.get_by_role("heading", name="New match")).to_be_visible()


async def test_a_newcomer_gives_a_name_before_taking_an_open_seat(visit, server):
    match = guest(server).post("matches", game="chess", visibility="VISIBILITY_PUBLIC")
    ada = await visit(f"#/match/{match['id']}")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Take a seat")
    match = await ada.match()
    assert match["seats"][match["yourSeat"]]["player"]["displayName"] == "Ada"
