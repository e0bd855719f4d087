"""What watchers, stored matches and bots cost. benchmarks/server.py runs these."""

import asyncio
import json
import statistics

from benchmarks.moves.games import scripted_game
from benchmarks.rig import CLOCK, Rig, for_each, move, start_match, start_rig
from boardhall.v1.match_service_pb2 import CreateMatchRequest
from boardhall_cli.loadtest.link import Link
from boardhall_engines import EndReason
from boardhall_server.app.wiring import Services
from boardhall_server.features.apps.directory import DEFAULT_APP
from boardhall_server.features.matches.model import play
from boardhall_server.features.matches.model.match import Origin
from boardhall_server.features.matches.model.seating import Occupant
from boardhall_server.features.matches.service.terms import read_terms
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.settings import Settings
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.storage import open_storage
from tests.api import Caller, guest


async def spectators(count: int = 1000) -> float:
    """Microseconds of CPU for each spectator and chess move, with the move's own cost included."""
    with start_rig() as rig:
        white, black, *crowd = links = await rig.sign_in(2 + count)
        match = await start_match(white, black, game="chess", visibility="VISIBILITY_PUBLIC")
        subscriptions = [await link.watch(match.id) for link in crowd]
        await subscriptions[-1].reach(match.version)
        moves, began = scripted_game(1, 120).moves, rig.reading()
        for ply, text in enumerate(moves):
            match = await move(links[ply % 2], match.id, text)
            for subscription in subscriptions:
                await subscription.reach(match.version)
        cost = rig.cost_since(began, len(moves) * count)
        await for_each(links, lambda link: link.close())
    return cost.total


async def idle_sockets(count: int = 10_000) -> dict[str, float]:
    """CPU and Redis connections for idle sockets. Each is a player who watches their own match."""
    with start_rig() as rig:

        async def seat(players: int) -> list[Link]:
            links: list[Link] = [*await rig.sign_in(players)]

            async def sit(at: int) -> None:
                match = await start_match(links[at], links[at + 1], game="chess")
                for link in links[at : at + 2]:
                    await (await link.watch(match.id)).reach(match.version)

            await for_each(range(0, players, 2), sit)
            return links

        def clients() -> int:
            return rig.redis.command("INFO")["connected_clients"] - 1

        links = await seat(100)
        few = clients()
        links += await seat(count)
        began = rig.reading()
        await asyncio.sleep(15)
        result = {
            "redis_connections_at_100": few,
            "redis_connections": clients(),
            "share_of_a_core": rig.cost_since(began, 15).total / 1e6,
        }
        await for_each(links, lambda link: link.close())
    return result


async def stored_match(count: int = 200) -> float:
    """KB by which Redis grows for a finished, timed, 80-ply chess match, its indexes included."""
    with start_rig() as rig:
        links, moves = await rig.sign_in(2 * count), scripted_game(1).moves

        async def play_one(at: int) -> None:
            match = await start_match(links[at], links[at + 1], game="chess", time_control=CLOCK)
            for ply, text in enumerate(moves):
                await move(links[at + ply % 2], match.id, text)
            await links[at].call("resign", {"match_id": match.id, "request_id": "resign"})

        def used() -> int:
            info = rig.redis.command("INFO")
            return info["used_memory"] - info["mem_clients_normal"] - info["mem_aof_buffer"]

        await play_one(0)
        before = used()
        await for_each(range(2, 2 * count, 2), play_one)
        grown = used() - before
        await for_each(links, lambda link: link.close())
    return grown / (count - 1) / 1000


async def many_stored(rounds: int, seconds: float) -> dict[str, float]:
    """The cost of a move, a list and a pairing with 100,000 matches stored, over 1,000."""
    options = {"auto_aof_rewrite_percentage": 0}
    with start_rig(**options) as small, start_rig(**options) as large:
        await _store_matches(small, 1000)
        await _store_matches(large, 100_000)
        ratios: dict[str, list[float]] = {"move": [], "list": [], "pairing": []}
        for _ in range(rounds):
            # Chess matches are long, so this play adds few matches to those that are stored.
            costs = [
                (await rig.play("websocket", game="chess", seconds=seconds, warmup=0.5))[0]
                for rig in (small, large)
            ]
            ratios["move"].append(costs[1].total / costs[0].total)
            ratios["list"].append(_cost_of_lists(large) / _cost_of_lists(small))
            ratios["pairing"].append(_cost_of_pairings(large) / _cost_of_pairings(small))
    return {name: statistics.median(each) for name, each in ratios.items()}


async def latency_with_bots(seconds: float) -> dict[str, float]:
    """Tic-tac-toe at half its peak rate, while level 3 chess bots keep the worker busy."""
    with start_rig() as rig:
        _, peak = await rig.play("websocket", seconds=seconds, warmup=1)
        created = rig.servers[0].run("apps", "create", "bots", "--json")
        app = Caller(rig.servers[0], json.loads(created.stdout)["key"])
        await asyncio.sleep(2)
        bots = [app.post("matches", game="chess", seats=[{"botLevel": 3}] * 2) for _ in range(20)]
        rate = peak.moves_per_second / 2
        _, report = await rig.play("websocket", seconds=3 * seconds, warmup=2, rate=rate)
        return {
            "peak_moves_per_second": peak.moves_per_second,
            "bot_moves": sum(app.match(match)["turn"] for match in bots),
            "p50_ms": report.latency_ms["p50"],
            "p99_ms": report.latency_ms["p99"],
        }


async def _store_matches(rig: Rig, count: int) -> None:
    """Store public matches between new players, with the server's own code. Half are finished."""
    settings = Settings(redis_url=rig.redis.url)
    terms = read_terms(CreateMatchRequest(game="chess", visibility="VISIBILITY_PUBLIC"))
    async with open_storage(settings) as storage:
        await storage.deployment.load()
        services = Services(storage, settings)
        await services.apps.sync()
        matches = services.matches

        async def store_one(number: int) -> None:
            identity = new_identity(storage.deployment, DEFAULT_APP)
            await matches.create(identity, terms, Origin(), [Occupant(new_id()) for _ in "ab"])
            if number % 2:
                await matches.change(
                    matches.app_shard(DEFAULT_APP, identity.match_id),
                    identity.match_id,
                    lambda draft: play.forfeit(draft, 0, EndReason.RESIGNATION),
                )

        await for_each(range(count), store_one)


def _cost_of_lists(rig: Rig, count: int = 200) -> float:
    """A player's own matches, and the first page of the public ones."""
    player = guest(rig.servers[0])
    for _ in range(5):
        player.post("matches", game="chess")
    began = rig.reading()
    for _ in range(count):
        player.get("matches")
        player.get("matches", public=True)
    return rig.cost_since(began, count).total


def _cost_of_pairings(rig: Rig, count: int = 150) -> float:
    players = [guest(rig.servers[0]) for _ in range(2 * count)]
    began = rig.reading()
    for player in players:
        player.post("tickets", game="chess")
    return rig.cost_since(began, count).total
