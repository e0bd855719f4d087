"""Tables that play one match after another. A seat moves only when its stream says that it may."""

import asyncio
import contextlib
from itertools import count
from random import Random

from boardhall.v1.match_pb2 import VISIBILITY_PUBLIC
from boardhall.v1.match_service_pb2 import (
    CreateMatchRequest,
    JoinMatchRequest,
    MakeMoveRequest,
    ResignRequest,
)
from boardhall_engines import SPECTATOR
from boardhall_server.games import registry
from tests.api import pick
from tests.failures.client import Client, RefusedError
from tests.failures.ledger import Ledger, Move, Stream, Told

GAMES = tuple(registry.GAMES)
# The counts of kinds and of games share no factor, so every game is played in every way.
KINDS = ("rated", "timed", "plain", "bot", "rated and timed", "plain", "abandoned")
_TURNS = range(6, 120)
_MOST_SECONDS_TO_THINK = 4


class Crowd:
    def __init__(self, players, urls, seed, patience):
        """`patience` is how many seconds a match may stand still before it is left as stuck."""
        self.ledger = Ledger()
        self.leaving = False
        """Once set, each seat that is to act resigns, and no match is begun."""
        self.brisk_until = float("inf")
        """The move count after which seats take their time, so that a slow fault has the CPU."""
        self.patience = patience
        self.seed = seed
        self.pauses = Random(f"{seed} pauses")
        self.clients = [
            Client(player, urls, Random(f"{seed} client {index}"), self.ledger.retries)
            for index, player in enumerate(players)
        ]
        self._numbers = count()

    async def play(self, tables):
        async with asyncio.TaskGroup() as group:
            connections = [group.create_task(client.stay_connected()) for client in self.clients]
            await asyncio.gather(*(self._keep_table() for _ in range(tables)))
            for connection in connections:
                connection.cancel()

    async def _keep_table(self):
        while not self.leaving:
            await _Sitting(self, next(self._numbers)).run()


class _Sitting:
    def __init__(self, crowd, number):
        self._crowd = crowd
        self._ledger = crowd.ledger
        self._random = random = Random(f"{crowd.seed} match {number}")
        self._name = f"match {number}"
        self._game, self._kind = GAMES[number % len(GAMES)], KINDS[number % len(KINDS)]
        self._last_turn = random.choice(_TURNS)
        bots = self._kind == "bot"
        self._seat_count = random.randint(2, 4) if self._game == "dominoes" and not bots else 2
        self._spectator, *self._players = random.sample(crowd.clients, 1 + self._seat_count - bots)
        self._told = Told()
        self._id = ""

    async def run(self):
        try:
            async with asyncio.timeout(self._crowd.patience) as self._deadline:
                match = await self._players[0].call(create_match=self._terms())
                self._id = match.id
                self._ledger.matches[match.id] = self._told
                await self._play(match.invite_code)
        except (TimeoutError, RefusedError) as error:
            # With a match, the checker finds it unfinished or a watcher short of its end.
            if not self._id:
                self._ledger.unserved.append(f"{self._name}: {error!r}")

    def _terms(self):
        request = CreateMatchRequest(
            game=self._game,
            seat_count=self._seat_count,
            rated="rated" in self._kind,
            visibility=VISIBILITY_PUBLIC,
            fixed_seats=True,
            request_id=self._name,
        )
        if "timed" in self._kind:
            request.time_control.initial.seconds = 300
            request.time_control.increment.seconds = 2
        elif self._kind == "abandoned":
            request.time_control.per_move.seconds = 5
        elif self._kind == "bot":
            request.seats.add(open=True)
            request.seats.add(bot_level=1)
        return request

    async def _play(self, invite_code):
        self._ledger.in_play += 1
        try:
            for player in self._players[1:]:
                join = JoinMatchRequest(invite_code=invite_code, request_id=self._name)
                await self._call(player, join_match=join)
            async with asyncio.TaskGroup() as group:
                group.create_task(self._attend(self._spectator, SPECTATOR))
                for seat, player in enumerate(self._players):
                    group.create_task(self._attend(player, seat))
        finally:
            self._ledger.in_play -= 1

    async def _attend(self, client, seat):
        self._told.streams.append(stream := Stream(seat))
        acted_on = -1
        try:
            async with contextlib.aclosing(client.watch(self._id, self._has_ended)) as updates:
                async for update in updates:
                    stream.events += [event.SerializeToString() for event in update.events]
                    match = update.match
                    if update.reset:
                        stream.events, stream.reset_to = [], match.version
                    due = match.legal_moves and match.turn > acted_on
                    if due and await self._act(client, seat, match):
                        acted_on = match.turn
            stream.saw_the_end = True
        except RefusedError as refusal:
            self._told.refusals.append(str(refusal))

    async def _has_ended(self, shown):
        """A stream can show what a failover then undoes. The answer to a repeat is durable."""
        match = await self._players[0].call(create_match=self._terms())
        return match.end_time == shown.end_time

    async def _act(self, client, seat, match):
        """Whether the seat has had its turn."""
        if self._ledger.move_count > self._crowd.brisk_until:
            await asyncio.sleep(self._crowd.pauses.uniform(0, _MOST_SECONDS_TO_THINK))
        request_id = f"{self._name} turn {match.turn}"
        if match.turn < self._last_turn and not self._crowd.leaving:
            text = pick(match.legal_moves, self._random)
            move = MakeMoveRequest(match_id=self._id, move={"text": text}, request_id=request_id)
            # Without the turn, only the request id keeps a retry from being played again.
            if self._random.random() < 0.5:
                move.expected_turn = match.turn
            if await self._call(client, make_move=move):
                self._told.moves.append(Move(match.turn + 1, seat, text))
                self._ledger.move_count += 1
                return True
        elif self._kind != "abandoned":
            resign = ResignRequest(match_id=self._id, request_id=request_id)
            if await self._call(client, resign=resign):
                self._told.resigned.append(seat)
                return True
        return False

    async def _call(self, client, **call):
        """Whether it was acknowledged."""
        try:
            await client.call(**call)
        except RefusedError as refusal:
            self._told.refusals.append(str(refusal))
            return False
        if not self._deadline.expired():
            self._deadline.reschedule(asyncio.get_running_loop().time() + self._crowd.patience)
        return True
