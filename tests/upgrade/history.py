"""The matches that a studio plays on the release: one in each state that is stored differently."""

from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

from tests.upgrade.studio import CLOCKS, HOUR, VARIANTS, is_rated, waits_for_a_player

_WON = {"chess": "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", "tictactoe": "a1 a2 b1 b2 c1"}


def play_history(studio):
    """By name. The first word of a name is `waiting`, `active`, `bot` or `ended`."""
    random = Random(1)
    clocks = cycle(name for name, control in CLOCKS.items() if control)
    matches = {}
    for game in VARIANTS:
        for name, match in _of_each_game(studio, game, clocks, random):
            matches[name.format(game)] = match
    matches.update([*_waiting(studio), *_active(studio, random), *_ended(studio, random)])
    return matches


def _of_each_game(studio, game, clocks, random):
    ada = studio.players[studio.ids[0]]
    for timing, clock in (("timed", next(clocks)), ("untimed", "untimed")):
        settings = {"time_control": CLOCKS[clock], "metadata": {"table": "første"}}
        yield f"waiting {{}}, {timing}", studio.change(ada, "create_match", game, **settings)

        match = studio.start(
            game,
            clock,
            rated=True,
            external_id=f"{game} {timing}",
            metadata={"round": "final", "board": "1"},
            visibility="VISIBILITY_PUBLIC",
        )
        yield f"active {{}}, {timing}", studio.play(match, random, 4)

        match = studio.play(studio.start(game, clock, rated=timing == "timed"), random, 4)
        match = studio.act(match, 1, "resign")
        yield f"ended {{}}, {timing}", studio.once(match, lambda now: is_rated(now) == now.rated)

    for variant in VARIANTS[game][1:]:
        yield f"active {{}}, {variant}", studio.play(studio.start(game, variant=variant), random, 4)

    match = studio.start(game, seats=[{"player_id": studio.ids[0]}, {"bot_level": 1}])
    match = studio.play(studio.once(match, waits_for_a_player), random, 1)
    yield "bot {}", studio.once(match, waits_for_a_player)


def _waiting(studio):
    ada, bjorn, *_ = studio.players.values()
    seats = [{"open": True}, {"player_id": studio.ids[1]}]
    yield "waiting for an invited player", studio.change(ada, "create_match", "chess", seats=seats)

    match = studio.change(
        ada, "create_match", "dominoes", seat_count=3, visibility="VISIBILITY_PUBLIC", ttl=3 * HOUR
    )
    yield "waiting for a third player", studio.change(bjorn, "join_match", match.id)

    tomorrow = datetime.now(UTC) + 24 * HOUR
    yield (
        "waiting for its time",
        studio.start("chess", start_time=tomorrow, no_show="NO_SHOW_FORFEIT"),
    )


def _active(studio, random):
    yield "active before the first move", studio.start("chess", "increment")

    for kind in ("draw", "takeback"):
        match = studio.play(studio.start("chess", "increment", fixed_seats=True), random, 3)
        offer = f"OFFER_KIND_{kind.upper()}"
        yield f"active with a {kind} on offer", studio.act(match, 0, "make_offer", offer)

    match = studio.play(studio.start("draughts", "delay", rated=True), random, 4)
    for kind, accept in (("OFFER_KIND_TAKEBACK", True), ("OFFER_KIND_DRAW", False)):
        match = studio.act(match, 0, "make_offer", kind)
        match = studio.act(match, 1, "answer_offer", match.offers[0].id, accept=accept)
    yield "active after a takeback and a declined draw", match

    match = studio.start("chess", position="4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 1")
    yield "active from a set-up position", studio.play_moves(match, "Ra2 Kd8 Ra1 Ke8")

    match = studio.start("draughts", options={"draughts": {"huffing": True}})
    yield "active with huffing", studio.play(match, random, 8)

    match = studio.act(studio.start("backgammon", "delay"), 0, "update_seat", auto_roll=True)
    yield "active with automatic rolls", studio.play(match, random, 6)

    for name, variant, *steps in [
        ("a redouble to answer", "danish", "double", "redouble"),
        ("an owned cube", "tournament", "double", "take", 2),
        ("a concession rejected", "tournament", "concede gammon", "reject"),
        ("a point won by a double", "tournament", "double", "drop"),
    ]:
        match = studio.start("backgammon", "increment", variant=variant)
        yield f"active with {name}", studio.play_steps(match, random, 1, *steps)

    match = studio.play(studio.start("dominoes", "increment", 4, variant="draw"), random, 8)
    yield "active with one of four seats out", studio.act(match, 2, "resign")

    yield "active in a later round", studio.play(studio.start("dominoes"), random, 20)


def _ended(studio, random):
    second = timedelta(seconds=1)
    late = studio.start("draughts", first_move_timeout=second, no_show="NO_SHOW_FORFEIT")

    for game, moves in _WON.items():
        match = studio.play_moves(studio.start(game, "increment", rated=True), moves)
        yield f"ended {game}, won on the board", studio.once(match, is_rated)

    match = studio.play_moves(studio.start("chess"), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    yield "ended by a claim", studio.act(match, match.active_seats[0], "claim_draw", "Ng8")

    yield "ended by an abort", studio.change(studio.app, "abort_match", studio.start("dominoes").id)

    match = studio.play(studio.start("backgammon"), random, 2)
    yield "ended by a ruling", studio.change(studio.app, "adjudicate_match", match.id, [2, 1])

    for name in ("ended with a rematch on offer", "ended with a rematch agreed"):
        match = studio.play_moves(studio.start("tictactoe"), _WON["tictactoe"])
        yield name, studio.act(match, 0, "make_offer", "OFFER_KIND_REMATCH")
    studio.act(match, 1, "make_offer", "OFFER_KIND_REMATCH")
    match = studio.once(match, lambda now: now.rematch_id)
    yield "active as a rematch", studio.play(studio.app.get_match(match.rematch_id), random, 2)

    gone = studio.app.issue_session("id of a player who is deleted", "Eve").player.id
    match = studio.start("chess", seats=[{"player_id": studio.ids[0]}, {"player_id": gone}])
    studio.app.delete_player(gone)
    yield "ended by a deletion", studio.once(match, lambda now: "Eve" not in str(now.seats))

    yield "ended by a no-show", studio.once(late, lambda now: now.HasField("outcome"))
