"""The lobby's match page: its layout, the review and the check of the dice."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.api import guest, play, play_out, start_match
from tests.forks import run_boardhall
from tests.web.tables import Table
from tests.web.visitors import SIDEWAYS, UPRIGHT

pytestmark = pytest.mark.asyncio(loop_scope="session")

PUBLIC = {"visibility": "VISIBILITY_PUBLIC"}
# White has closed the home board, and Black is on the bar: Black's first roll must be blocked.
SHUT_OUT = {
    "position": "XGID=aBBBBBB------C----------n-:0:0:1:21:0:0:0:25:10",
    "variant": "tournament",
    "options": {"backgammon": {"cube": False}},
}
AS_ON_PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"


def address(match):
    return f"#/match/{match['id']}"


async def places(locator):
    """Where each element is on the page, as left, top, right and bottom."""
    return await locator.evaluate_all(
        """(all) => all.map((it) => it.getBoundingClientRect())
            .map(({ left, top, right, bottom }) => [left, top + scrollY, right, bottom + scrollY])
            .map((edges) => edges.map(Math.round))"""
    )


async def shown_frame(visitor):
    return await visitor.table.evaluate("(table) => table.frame")


async def pips_on_dice(board):
    return await board.locator(".die").evaluate_all(
        "(dice) => dice.map((die) => die.querySelectorAll('circle').length)"
    )


async def reviewing(visit, match, **device):
    visitor = await visit(address(match), **device)
    await expect(visitor.page.locator(".stepper output")).to_have_text(re.compile(r"^(\d+) / \1$"))
    return visitor


@pytest.fixture(scope="module")
def two_rounds(server):
    """A finished backgammon match, whose first round has a blocked roll and is played out."""
    match, players = start_match(server, "backgammon", **SHUT_OUT, **PUBLIC)
    match = play(match, players, ["13/11 13/12"])
    while match["state"]["backgammon"]["round"] == 1:
        match = play_out(match, players, most_moves=1)
    players[1].act(play_out(match, players, most_moves=1), "resign")
    return match


@pytest.mark.firefox
async def test_the_table_has_a_phones_whole_screen_and_shares_it_only_with_the_review(
    visit, server
):
    match, players = start_match(server, "backgammon", **PUBLIC)
    ada = await visit(address(match), viewport=UPRIGHT)
    await ada.match()
    for is_over in (False, True):
        for size in (UPRIGHT, SIDEWAYS):
            await ada.page.set_viewport_size(size)
            [header], parts = await places(ada.page.locator("header")), ".arena > :not(aside)"
            boxes = await places(ada.page.locator(parts))
            left, top, right, bottom = zip(*boxes, strict=True)
            margins = min(left), min(top) - header[3], size["width"] - max(right)
            assert all(0 <= it <= 4 for it in (*margins, size["height"] - max(bottom))), boxes
            assert (len(boxes), await ada.overflows()) == (1 + is_over, False)
        if not is_over:
            players[0].act(play_out(match, players, most_moves=1), "resign")
            await expect(ada.page.get_by_role("group", name="Review")).to_be_visible()


async def test_the_review_shows_blocked_rolls_played_dice_and_a_rounds_last_board(
    visit, two_rounds
):
    ada = await reviewing(visit, two_rounds, viewport={"width": 1280, "height": 800})
    status, board = ada.table.get_by_role("status"), ada.table.get_by_role("application")
    await ada.press("First position")
    await ada.press("Next move")
    await expect(status).to_contain_text("21: 13/11 13/12")
    assert await pips_on_dice(board) == [2, 1]
    await expect(board).to_contain_text("White played 2-1.")

    await ada.page.keyboard.press("ArrowRight")
    await expect(status).to_contain_text("could not move")
    high, low = (await shown_frame(ada))["dice"]
    await expect(status).to_contain_text(f"rolled {high}-{low}")
    await expect(ada.table.locator("[aria-current]")).to_have_text(f"{high}{low}: no move")
    assert (await pips_on_dice(board))[:2] == [high, low]

    first_round = ada.table.locator(".row:has(+ .verdict)").first
    await first_round.get_by_role("button").last.click()
    await expect(status).to_contain_text("won round 1")
    frame = await shown_frame(ada)
    table = frame["state"]["backgammon"]
    assert (table["round"], table["off"][frame["lastMove"]["seat"]]) == (1, 15)
    await ada.press("Next move")
    await expect(status).to_contain_text("Round 2")


@pytest.mark.firefox
async def test_the_review_clips_no_move_and_keeps_its_buttons_still(visit, two_rounds):
    ada = await reviewing(visit, two_rounds, viewport=UPRIGHT)
    buttons = ada.page.locator(".stepper button")
    at_the_end = await places(buttons)
    for name in ("Previous move", "First position", "Next move", "Next move"):
        await ada.press(name)
        assert await places(buttons) == at_the_end
    await ada.table.locator('[data-control="moves"]').click()
    cells = ada.table.locator(".drawer .turn button")
    assert await cells.count() >= 9  # with the luckiest dice, White needs five turns
    clipped = "(it) => it.scrollWidth > it.clientWidth || it.getBoundingClientRect().right > 360"
    assert await cells.evaluate_all(f"(all) => all.filter({clipped}).length") == 0


async def test_a_number_keeps_clear_of_its_move_and_a_rematch_leaves_a_spectator_be(visit, server):
    position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 99"
    match, players = start_match(server, "chess", position=position, **PUBLIC)
    players[1].act(play(match, players, "Ra2 Ke7 Ra3 Ke6 Ra4"), "resign")
    ada = await reviewing(visit, match, viewport={"width": 1280, "height": 800})
    row = ada.table.get_by_role("row").filter(has_text="100.")
    await expect(row).to_have_text("100.Ra3Ke6")
    number, move = await row.evaluate(
        """(row) => [row.firstChild, row.querySelector("button")].map((cell) => {
            const text = new Range();
            text.selectNodeContents(cell);
            return text.getBoundingClientRect().toJSON();
        })"""
    )
    assert move["left"] - number["right"] >= 4

    idle = await reviewing(visit, match, context=ada.page.context)
    await row.get_by_role("button", name="Ra3").click()
    for player in players:
        player.act(match, "offer", kind="OFFER_KIND_REMATCH")
    onward = idle.page.get_by_role("button", name="Go to the rematch")
    await expect(onward).to_be_visible()
    await ada.page.wait_for_function(
        "() => document.querySelector('boardhall-table').match.rematchId"
    )
    assert (await shown_frame(ada))["lastMove"]["notation"] == "Ra3"
    assert all(it.page.url.endswith(match["id"]) for it in (ada, idle))
    await onward.click()
    await expect(idle.page).to_have_url(re.compile(players[0].match(match)["rematchId"]))


async def test_a_past_position_has_its_own_clocks_and_shows_a_rematch_offer(visit, server):
    ada = await visit(viewport=UPRIGHT)
    me, bea = await ada.caller(), guest(server, "Bea")
    clock = {"initial": "600s", "increment": "120s"}
    match = me.post("matches", game="chess", fixedSeats=True, timeControl=clock)
    bea.post("matches:join", inviteCode=match["inviteCode"])
    pawns = [f"{file}{rank}" for file in "abcdefgh" for rank in (3, 6)]
    bea.act(play(match, [me, bea], pawns), "resign")
    await ada.page.goto(f"{server.url}/{address(match)}")
    await expect(ada.page.locator(".stepper output")).to_have_text("17 / 17")
    clocks = ada.table.locator(".clock")
    await ada.press("First position")
    await expect(clocks).to_have_text(["10:00", "10:00"])
    for _ in range(3):
        await ada.page.keyboard.press("ArrowRight")
    left = [event["moved"]["remaining"] for event in me.events(match) if "moved" in event]
    readings = ["{}:{:02}".format(*divmod(int(float(it[:-1])), 60)) for it in left[1:3]]
    await expect(clocks).to_have_text(readings)

    bea.act(match, "offer", kind="OFFER_KIND_REMATCH")
    await expect(ada.table.get_by_role("button", name="Accept")).to_be_in_viewport()
    await ada.page.set_viewport_size(SIDEWAYS)
    await expect(ada.table.locator("[aria-current]")).to_be_in_viewport(ratio=0.9)


async def test_the_dice_are_checked_in_the_page_and_by_the_command(visit, server, tmp_path):
    match, players = start_match(server, "backgammon", options=SHUT_OUT["options"], **PUBLIC)
    ada = await visit(viewport=UPRIGHT)
    await ada.page.add_init_script(AS_ON_PLAIN_HTTP)
    await ada.page.goto(f"{server.url}/?app=default{address(match)}")
    card, seed_hash = ada.card("Fair dice"), match["fairness"]["seedHash"]
    await expect(card.locator("code")).to_have_text(seed_hash)
    assert await ada.page.evaluate("crypto.subtle") is None

    players[0].act(play_out(match, players, most_moves=8), "resign")
    await ada.press("Check the dice")
    rolls = sum("rolled" in event for event in players[0].events(match))
    await expect(card).to_contain_text("Everything follows from the seed")
    await expect(card).to_contain_text(f"worked out {rolls} rolls again")
    await expect(card).to_contain_text("kept before the match ended")
    assert not await ada.overflows()

    async with ada.page.expect_download() as pending:
        await ada.press("Download the log")
    download = await pending.value
    await download.save_as(saved := tmp_path / download.suggested_filename)
    _, *command = (await card.locator("code").last.text_content()).split()
    assert command == ["verify", saved.name, "--seed-hash", seed_hash]
    verified = await asyncio.to_thread(run_boardhall, "verify", str(saved), *command[2:])
    assert verified.stdout.startswith(f"verified: {rolls} rolls")

    export = json.loads(saved.read_text())
    dice = next(event for event in export["events"] if "rolled" in event)["rolled"]["dice"]
    true, dice[0] = dice[0], dice[0] % 6 + 1
    doctored = {"record": json.dumps(export), "format": "json"}
    await ada.table.evaluate(
        "({ client }, doctored) => void (client.exportMatch = async () => doctored)", doctored
    )
    await ada.press("Check the dice")
    await expect(card).to_contain_text("The check failed")
    await expect(card).to_contain_text(f"has {dice[0]}, but the seed gives {true}.")


async def test_a_seed_that_was_changed_during_play_fails_the_check_in_danish(visit, server):
    match, players = start_match(server, "dominoes", **PUBLIC)
    players[0].act(match, "resign")
    ada = await visit(locale="da-DK")
    seen = json.dumps({match["id"]: "ab" * 32})
    await ada.page.evaluate("(seen) => (localStorage['boardhall.default.seedHashes'] = seen)", seen)
    await ada.page.goto(f"{server.url}/{address(match)}")
    await ada.press("Tjek brikkerne")
    await expect(ada.card("Ærlige brikker")).to_contain_text("ikke den, hvis hash blev vist")


async def test_several_bots_are_told_apart_below_the_table(visit, server):
    seats = [{"open": True}, {"botLevel": 1}, {"botLevel": 1}]
    terms = {"seats": seats, "fixedSeats": True, **PUBLIC}
    ada = await visit(address(guest(server).post("matches", game="dominoes", **terms)))
    await expect(ada.page.locator(".players")).to_contain_text("Bot A (level 1), Bot B (level 1)")


@pytest.mark.chromium_only
async def test_a_lost_connection_is_told_once_and_covers_nothing(visit, server):
    ada = await visit(viewport=UPRIGHT, locale="da-DK")
    me, bea = await ada.caller(), guest(server, "Christoffer Østergaard-Lindqvist")
    match = bea.post("matches", game="chess", fixedSeats=True, rated=True)
    me.post("matches:join", inviteCode=match["inviteCode"])
    bea.act(play(match, [bea, me], "e4 e5"), "offer", kind="OFFER_KIND_TAKEBACK")
    await ada.page.goto(f"{server.url}/{address(match)}")
    table = Table(ada.page, me.token, match["id"])
    await expect(table.button("Ja tak")).to_be_enabled()
    await ada.page.context.set_offline(True)
    await ada.table.evaluate("({ client }) => client.reconnect()")
    await expect(ada.page.locator("#offline")).not_to_have_attribute("hidden", "")
    await expect(ada.page.get_by_text("Forbinder igen…").filter(visible=True)).to_have_count(1)
    assert await table.out_of_sight() == ["page"]
    await ada.page.context.set_offline(False)
    await expect(table.button("Ja tak")).to_be_visible()
    assert await table.out_of_sight() == ["page"]


async def test_a_match_page_and_its_review_recover_from_an_outage(visit, start_server):
    async def come_online():
        await ada.page.evaluate("dispatchEvent(new Event('online'))")

    server = await asyncio.to_thread(start_server)
    match, players = start_match(server, **PUBLIC)
    play(match, players, "a1 a2 b1 b2 c1")
    ada = await visit(server=server)
    await asyncio.to_thread(server.stop)
    await ada.page.goto(f"{server.url}/{address(match)}")
    await expect(ada.page.locator(".outage")).to_be_visible()

    await ada.page.evaluate(
        """async () => {
            const { Boardhall, BoardhallError } = await import("/sdk/index.js");
            const { eachFrame } = Boardhall.prototype;
            window.mendArchive = () => void (Boardhall.prototype.eachFrame = eachFrame);
            Boardhall.prototype.eachFrame = () => {
                throw new BoardhallError("ARCHIVE_UNAVAILABLE", "the archive is down");
            };
        }"""
    )
    await asyncio.to_thread(server.start)
    await come_online()
    await expect(ada.table).to_contain_text("Three in a row")
    await expect(ada.page.locator("#problem")).to_be_visible()
    await ada.page.evaluate("mendArchive()")
    await come_online()
    await expect(ada.page.locator(".stepper output")).to_have_text("5 / 5")
    await expect(ada.page.locator("#problem")).to_be_hidden()
