"""The web SDK uses compact frames, and its callers still get whole matches."""

import pytest

from boardhall_server.games.registry import GAMES
from tests.clients.same_match import assert_same_match
from tests.server.features.apps.loopback import Loopback
from tests.web.node import javascript

# The SDK's timers stand still, so a wait runs out only if a test says so.
WATCHING = """
    const { mock } = await import("node:test");
    mock.timers.enable({ apis: ["setTimeout"] });
    const { WebSocket, sockets, sent, received } = socketSpy();
    const settings = { game: "chess", timeControl: { initial: "600s" } };
    const { a, b, matchId } = await start(url, { WebSocket, retryFor: 0 }, settings);
    const watch = a.watchMatch({ matchId });
    await until(watch, ({ match }) => match.seats[0].present);
    const move = (client, text, more) => client.makeMove({ matchId, move: { text }, ...more });
    const calls = () => sent.map((frame) => Object.keys(frame)[1]);
    sent.length = received.length = 0;
"""


@pytest.mark.parametrize("game", GAMES)
def test_the_sdks_matches_are_those_of_a_whole_watch(server, game):
    runs = javascript(
        """
        async function run(timeControl) {
          const { WebSocket, received } = socketSpy();
          const { a, b, matchId } = await start(url, { WebSocket }, { game, timeControl });
          const twin = new Boardhall({ url, session: a.session });
          const merged = a.watchMatch({ matchId });
          const whole = twin.watchMatch({ matchId, compact: false });
          const pairs = [];
          const keep = (ours, theirs) => {
            pairs.push(structuredClone([ours, theirs]));
            // What a caller does to a match must not reach the next one.
            ours.seats[0].player.id = ours.fairness.seedHash = "changed";
          };
          const compare = async (test) => {
            const next = (watch) => until(watch, ({ match }) => match && test(match));
            const [ours, theirs] = [await next(merged), await next(whole)];
            keep(ours.match, theirs.match);
            return theirs.match;
          };
          const after = (answer) => compare(({ version }) => version >= answer.version);

          let match = await compare(({ seats }) => seats[0].present);
          for (let ply = 0; !match.outcome; ply++) {
            const mover = [a, b][match.activeSeats[0]];
            const { legalMoves } = await mover.getMatch({ matchId });
            const choices = legalMoves.filter((text) => !/concede|drop/.test(text));
            const text = choices[(ply * 7) % choices.length];
            const isByChance = ({ id, hasChance }) => id === game && hasChance;
            const answer = await mover.makeMove({ matchId, move: { text } });
            match = await after(answer);
            if (mover === a) keep(answer, match);
            if (ply === 0) {
              const visit = b.watchMatch({ matchId });
              await visit.next();
              await compare(({ seats }) => seats[1].present);
              await visit.return();
              await compare(({ seats }) => !seats[1].present);
            } else if (ply === 1 && !(await a.listGames({})).games.some(isByChance)) {
              for (const kind of ["OFFER_KIND_TAKEBACK", "OFFER_KIND_DRAW"]) {
                const { offers } = await after(await a.makeOffer({ matchId, kind }));
                const offerId = offers[0].id;
                const accept = kind === "OFFER_KIND_TAKEBACK";
                match = await after(await b.answerOffer({ matchId, offerId, accept }));
              }
            } else if (ply === 3) {
              a.reconnect();
              keep((await until(merged, ({ match }) => match)).match, match);
            } else if (ply === 60 && game === "chess" && !match.outcome) {
              match = await after(await b.resign({ matchId }));
            }
          }
          for (const client of [a, b, twin]) client.close();
          return [pairs, received.filter(({ matchUpdate }) => matchUpdate?.progress).length];
        }
        return Promise.all([run(), run({ initial: "600s", delay: "2s" })]);
        """,
        url=server.url,
        game=game,
    )
    for pairs, compact_updates in runs:
        assert compact_updates >= 4
        for ours, theirs in pairs:
            assert_same_match(ours, theirs)


def test_play_travels_in_compact_frames_even_if_the_watch_is_not_read(server):
    sent, received, moved, read, updates = javascript(
        WATCHING
        + """
        await move(a, "e4");
        await move(b, "e5");
        const moved = await move(a, "Nf3");
        const read = await new Boardhall({ url, session: a.session }).getMatch({ matchId });
        const updates = await Promise.all([watch.next(), watch.next(), watch.next()]);
        a.close();
        return [sent, received, moved, read, updates.map(({ value }) => value)];
        """,
        url=server.url,
    )
    assert [frame["makeMove"]["compact"] for frame in sent] == [True, True]
    assert [frame["match"].get("position", "") for frame in received if "match" in frame] == [
        ""
    ] * 2
    assert sum("progress" in frame.get("matchUpdate", {}) for frame in received) == 3
    assert_same_match(moved, read)
    assert [update["match"]["lastMove"]["text"] for update in updates] == ["e2e4", "e7e5", "g1f3"]
    assert not any("progress" in update for update in updates)


def test_a_move_is_whole_on_the_wire_unless_its_own_match_is_watched(server):
    moves = javascript(
        WATCHING
        + """
        const other = await a.createMatch({ game: "chess", fixedSeats: true });
        await b.joinMatch({ inviteCode: other.inviteCode });
        await move(a, "e4", { matchId: other.id });
        await watch.return();
        await move(a, "e4");
        a.close();
        return sent.flatMap(({ makeMove }) => makeMove ?? []);
        """,
        url=server.url,
    )
    assert ["compact" in move for move in moves] == [False, False]


@pytest.mark.parametrize(
    ("then", "calls"),
    [
        ("sockets[0].releaseUpdates()", ["makeMove"]),
        ("mock.timers.tick(1000)", ["makeMove", "makeMove"]),
        ("await watch.return()", ["makeMove", "unsubscribe", "makeMove"]),
        ("a.reconnect()", ["makeMove"]),
    ],
)
def test_an_answer_that_comes_before_its_update_still_gives_the_whole_match(server, then, calls):
    moved, made = javascript(
        WATCHING
        + f"""
        sockets[0].holdUpdates();
        const moving = move(a, "e4");
        await eventually(() => received.some(({{ match }}) => match));
        {then};
        const moved = await moving;
        a.close();
        return [moved, calls()];
        """,
        url=server.url,
    )
    assert (moved["game"], moved["lastMove"]["text"], moved["legalMoves"]) == ("chess", "e2e4", [])
    assert made == calls


def test_a_move_returns_its_own_match_even_if_the_reply_has_come_too(server):
    moved, made = javascript(
        WATCHING
        + """
        sockets[0].holdUpdates();
        const moving = move(a, "e4");
        await eventually(() => received.some(({ match }) => match));
        await move(b, "e5");
        await eventually(() => sockets[0].held.length === 2);
        sockets[0].releaseUpdates();
        const moved = await moving;
        a.close();
        return [moved, calls()];
        """,
        url=server.url,
    )
    assert (moved["lastMove"]["text"], made) == ("e2e4", ["makeMove"])


def test_a_repeated_move_acts_once_and_returns_the_whole_match(server):
    moved, again = javascript(
        WATCHING
        + """
        const once = () => move(a, "e4", { requestId: "mine" });
        const answers = [await once(), await once()];
        a.close();
        return answers;
        """,
        url=server.url,
    )
    assert_same_match(again, moved)


def test_a_watch_that_shows_lost_writes_is_not_the_answer_to_a_move(start_server, own_redis):
    saved = {}

    class Backup(Loopback):
        def answer(self, path, headers, body):
            for key in own_redis.command("KEYS", f"*:{body.decode()}"):
                if path == "/save":
                    saved[key] = own_redis.command("DUMP", key)
                elif key in saved:
                    own_redis.command("RESTORE", key, 0, saved[key], "REPLACE")
            return 200, {}, b""

    with Backup() as backup:
        moved = javascript(
            WATCHING
            + """
            await fetch(`${backup}/save`, { method: "POST", body: matchId });
            await move(a, "e4");
            await move(b, "e5");
            await until(watch, ({ match }) => match.turn === 2);
            sockets[0].holdUpdates();
            await fetch(`${backup}/restore`, { method: "POST", body: matchId });
            const moved = await move(a, "d4");
            a.close();
            return moved;
            """,
            url=start_server(redis_url=own_redis.url).url,
            backup=backup.url,
        )
    assert (moved["turn"], moved["lastMove"]["text"]) == (1, "d2d4")


def test_a_caller_who_asks_for_compact_gets_what_the_server_sent(server):
    answer, update = javascript(
        WATCHING
        + """
        const raw = a.watchMatch({ matchId, compact: true });
        await raw.next();
        const answer = await move(a, "e4", { compact: true });
        const update = await until(raw, ({ events }) => events.length);
        a.close();
        return [answer, update];
        """,
        url=server.url,
    )
    assert (answer["turn"], answer.get("game", "")) == (1, "")
    assert (update["progress"]["turn"], "match" in update) == (1, False)
