"""Each game, played to its end on the table."""

import re

import pytest
from playwright.async_api import expect

from tests.web.tables import BLOT_ON_18, PHONE, SHORT_RACE

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The furthest target, or else the hindmost checker: both sides run, so the round is short.
NEXT_TAP = """({ shadowRoot }) => {
    const targets = [...shadowRoot.querySelectorAll(".place.target")];
    const place = targets.at(-1) ?? shadowRoot.querySelector(".place.source");
    const box = place?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


async def test_tictactoe_is_played_to_a_win_before_a_spectator(hall):
    x, o = await hall.seat_two("tictactoe", visibility="VISIBILITY_PUBLIC")
    spectator = await hall.open(await hall.guest("Noor"), x.match_id)
    await expect(spectator.status).to_contain_text(re.compile("Ingrid.* to play"))
    await expect(spectator.targets).to_have_count(0)
    await expect(spectator.button("Resign")).to_have_count(0)
    for table, square in zip([x, o, x, o, x], ["b2", "a1", "a3", "b1", "c1"], strict=True):
        await table.tap(square)
    await expect(x.status).to_have_text("You wonThree in a row.")
    for table in (o, spectator):
        await expect(table.status).to_contain_text(re.compile("Ingrid.* won"))
        await expect(table.labelled("b1, O")).to_be_visible()
        await expect(table.page.locator(".winning")).to_have_count(3)


async def test_chess_is_played_to_mate_by_tap_and_drag_from_each_side(hall):
    white, black = await hall.seat_two("chess")
    await white.tap("f2")
    await expect(white.targets).to_have_count(2)
    assert (await white.centre("a1"))[1] > (await white.centre("a8"))[1]
    await white.tap("f3")
    await black.drag("e7", "e5")
    assert (await black.centre("a1"))[1] < (await black.centre("a8"))[1]
    await white.drag("g2", "g5")
    await expect(white.targets).to_have_count(0)
    await expect(white.labelled("g2, white pawn, playable")).to_be_visible()
    await white.drag("g2", "g4")
    await expect(black.log).to_contain_text("played g4")
    await black.tap("d8", "h4")
    await expect(black.status).to_have_text("You wonCheckmate.")
    await expect(white.labelled("e1, white king, in check")).to_be_visible()
    await expect(white.page.locator(".last-move rect")).to_have_count(2)


async def test_promotion_asks_for_the_piece_and_can_be_cancelled(hall):
    match_id, (token, _) = await hall.start("chess", position="r3k3/1P6/8/8/8/8/7P/4K3 w - - 0 1")
    white = await hall.open(token, match_id)
    await white.tap("b7", "b8")
    await white.press("Cancel")
    await white.drag("b7", "a8")
    await white.press("Knight")
    assert (await white.after_turn(0))["lastMove"]["text"] == "b7a8n"


async def test_chess960_castles_by_putting_the_king_on_its_rook(hall):
    position = "4k3/8/8/8/8/8/8/1K4R1 w G - 0 1"
    match_id, (token, _) = await hall.start("chess", variant="chess960", position=position)
    white = await hall.open(token, match_id)
    await white.tap("b1", "g1")
    await expect(white.labelled("g1, white king")).to_be_visible()
    await expect(white.labelled("f1, white rook")).to_be_visible()


async def test_a_multiple_jump_is_entered_a_jump_at_a_time_and_can_be_undone(hall):
    black, white = await hall.seat_two("draughts", position="B:W14,23:B9")
    await black.tap("9", "18")
    await expect(black.labelled("14, white man, jumped")).to_be_visible()
    await expect(black.button("End turn here")).to_have_count(0)
    await black.press("Undo")
    await expect(black.labelled("14, white man")).to_be_visible()
    await black.tap("9", "18", "27")
    await expect(black.status).to_have_text("You wonNo pieces left.")
    await expect(white.log).to_contain_text("played 9x18x27")


async def test_a_capture_that_is_cut_short_can_be_huffed(hall):
    options = {"draughts": {"huffing": True}}
    black, white = await hall.seat_two("draughts", position="B:W14,23:B1,9", options=options)
    await black.tap("9", "18")
    await black.press("End turn here")
    await white.labelled("18, black man, can be huffed, playable").click()
    await expect(black.labelled("18, empty")).to_be_visible()
    await white.tap("23", "19")
    await expect(black.status).to_contain_text("Your turn")


async def test_a_backgammon_round_is_played_from_the_opening_roll_to_the_last_checker(hall):
    tables = await hall.seat_two("backgammon", options={"backgammon": {"cube": False}})
    await expect(tables[0].log).to_contain_text("rolled")
    match = await tables[0].match()
    while match["status"] == "MATCH_STATUS_ACTIVE":
        table = tables[match["activeSeats"][0]]
        await table.after_turn(match["turn"] - 1)
        await table.sources.first.wait_for()
        while spot := await table.element.evaluate(NEXT_TAP):
            await table.page.mouse.click(*spot)
        await table.press("Done")
        match = await table.after_turn(match["turn"])
    winner = next(it["seat"] for it in match["outcome"]["results"] if it["rank"] == 1)
    await expect(tables[winner].status).to_contain_text("You won")
    side = match["seats"][winner]["side"]
    await expect(tables[1 - winner].place("off")).to_have_attribute(
        "aria-label", re.compile(f"15 {side} checkers")
    )


async def test_a_backgammon_turn_is_sent_only_when_it_is_confirmed(hall):
    match_id, (token, _) = await hall.start("backgammon", position=BLOT_ON_18)
    white = await hall.open(token, match_id)
    await white.drag("24", "18")
    await expect(white.labelled("Bar, 1 black checker")).to_be_visible()
    await expect(white.button("Done")).to_be_disabled()
    await white.press("Undo")
    await expect(white.labelled("Bar, empty")).to_be_visible()
    await white.tap("13", "2")
    await expect(white.status).to_contain_text("Confirm your move")
    await white.press("Undo")
    await white.tap("24", "18", "18", "13")
    assert (await white.match())["turn"] == 0
    await white.press("Done")
    assert (await white.after_turn(0))["lastMove"]["text"] == "24/18* 18/13"


async def test_the_cube_is_offered_and_taken_and_a_concession_ends_the_match(hall):
    white, black = await hall.seat_two("backgammon", variant="tournament", position=SHORT_RACE)
    auto_roll = black.page.get_by_role("switch", name="Auto-roll")
    await auto_roll.click()
    await expect(auto_roll).to_be_checked()
    await white.press("Double")
    await expect(black.status).to_contain_text("stake of 2? To drop costs 1 point.")
    await black.press("Take")
    await expect(white.page.get_by_text("Cube at 2, held by black.")).to_be_attached()
    await white.press("Concede", "Single")
    await expect(black.status).to_contain_text("offers to concede a single game")
    await black.press("Accept")
    await expect(black.status).to_contain_text("You won")
    await expect(white.seat(1)).to_contain_text("Score2")


async def test_a_double_is_beavered_in_money_play(hall):
    options = {"backgammon": {"jacoby": True, "beavers": True}}
    position = SHORT_RACE.replace(":2:10", ":0:10")
    white, black = await hall.seat_two("backgammon", position=position, options=options)
    await expect(black.page.get_by_text("Jacoby rule")).to_be_visible()
    await white.press("Double")
    await black.press("Beaver")
    await expect(white.log).to_contain_text("beavered, and kept the cube")
    await expect(white.page.get_by_text("Cube at 4, held by black.")).to_be_attached()


async def test_dominoes_is_played_to_the_target_and_hands_stay_hidden_until_then(hall):
    hands = "6-4,6-6,6-5,5-5,5-0,0-0,6-0/4-2,4-4,4-3,4-1,3-3,3-1,1-1"
    position = f"round=4 starter=0 scores=10,95 hands={hands}"
    first, second = await hall.seat_two(
        "dominoes", position=position, visibility="VISIBILITY_PUBLIC"
    )
    spectator = await hall.open(await hall.guest("Noor"), first.match_id, **PHONE)
    await expect(spectator.seat(1)).to_contain_text("7 tiles")
    await expect(spectator.page.locator(".board .tile")).to_have_count(0)
    await first.tap("6-4", "table")
    await expect(second.labelled("Tile 3-3")).to_be_visible()
    await second.drag("4-2", "right")
    for tile in ("6-6", "6-5", "5-5", "5-0", "0-0", "6-0"):
        await first.tap(tile, "left")
    await expect(second.log).to_contain_text("You had to pass")
    await expect(first.status).to_contain_text("You won")
    await expect(spectator.seat(1)).to_contain_text("Score127")
    await expect(spectator.page.get_by_role("img", name="3-3")).to_be_visible()
