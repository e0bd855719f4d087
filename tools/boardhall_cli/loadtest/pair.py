"""How two of the load generator's guests play each other."""

import asyncio
import time
from collections.abc import Sequence
from random import Random

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE
from boardhall_cli.loadtest.link import CallError, Fields, Link, Subscription, Tokens, View
from boardhall_cli.loadtest.pace import Pace, StoppedError
from boardhall_cli.loadtest.plan import Plan
from boardhall_cli.loadtest.tally import Tally
from boardhall_server.games.registry import GAMES

SECONDS_TO_ANSWER = 15
_SECONDS_AFTER_A_FAILURE = 0.25
_GIVING_UP = ("concede", "drop")
FAILURES = (CallError, OSError)


def reason_of(failure: Exception) -> str:
    if isinstance(failure, CallError):
        return failure.reason
    return "TIMEOUT" if isinstance(failure, TimeoutError) else "CONNECTION_FAILED"


class Pair:
    """Two guests who play one random match after another, and recover from failures."""

    def __init__(self, plan: Plan, links: Sequence[Link], random: Random, tally: Tally) -> None:
        self.tally = tally
        self.links = links
        """In seat order."""
        self.connecting_to = links[0].address
        self._plan = plan
        self._compact = plan.subscribed and plan.compact
        self._random = random
        self._engine = GAMES[plan.game].engine
        self._tokens: dict[Link, Tokens] = {}
        self._renew_time = 0.0
        self._requests = 0
        self._creation: Fields | None = None
        """The request that made the match. If its answer was lost, a repeat finds the match."""
        self._subscriptions: list[Subscription] = []
        self._seated: View | None = None
        """A match that was started ahead of play, on the present links."""

    async def connect(self) -> None:
        self._seated = None
        for link in self.links:
            self.connecting_to = link.address
            while not await self._sign_in(link):
                pass
        now = time.time()
        life = min(tokens.expire_time for tokens in self._tokens.values()) - now
        self._renew_time = now + max(1, life * 0.75)

    async def start(self) -> None:
        """Start the first match before moves are due, so that no move has to wait for it."""
        self._seated = await self._start_match()

    async def play(self, pace: Pace) -> None:
        """Play until the pace stops. After a failure, or to renew tokens, connect again."""
        connected = True
        while not pace.stopped.is_set():
            try:
                if not connected:
                    await self.connect()
                    await self._end_match()
                while time.time() < self._renew_time and not pace.stopped.is_set():
                    await self._play_match(pace)
            except StoppedError:
                return
            except FAILURES as failure:
                self.tally.errors[reason_of(failure)] += 1
                await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
            connected = False

    async def leave(self) -> None:
        """End the match under way."""
        try:
            await self._end_match()
        except FAILURES:
            await self.connect()
            await self._end_match()

    @property
    def has_match(self) -> bool:
        return self._creation is not None

    async def _sign_in(self, link: Link) -> bool:
        """Returns False, after a wait, if the call was rate limited."""
        await link.close()
        if tokens := self._tokens.get(link):
            method, fields = "refresh_session", {"refresh_token": tokens.refresh}
        else:
            method, fields = "create_guest_session", {"app": self._plan.app}
        try:
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                self._tokens[link] = await link.sign_in(method, fields)
        except CallError as error:
            await self._wait_if_limited(error)
            return False
        return True

    async def _play_match(self, pace: Pace) -> None:
        plan, engine = self._plan, self._engine
        view, viewer = self._seated or await self._start_match(), 1
        self._seated = None
        if plan.referee:
            state = engine.start(engine.setup(plan.variant, position=view.position), None).state
        while view.status == MATCH_STATUS_ACTIVE:
            if time.time() > self._renew_time:
                return
            seat = view.active_seats[0]
            if seat != viewer and self._subscriptions:
                view = await self._see(seat, view)
            elif seat != viewer and not plan.referee:
                view = await self._call(seat, "get_match", {"match_id": view.id})
                self.tally.reads += 1
            if plan.referee:
                text = self._choose(engine.legal_moves(state))
                state = engine.play(state, text, None).state
            elif view.legal_moves:
                text = self._choose(view.legal_moves)
            else:
                raise CallError("NO_LEGAL_MOVES", "something other than a move changed the match")
            move = {"match_id": view.id, "move": {"text": text}, "expected_turn": view.turn}
            if self._compact:
                move["compact"] = True
            due = await pace.next_move()
            view, viewer = await self._call(seat, "make_move", self._with_request_id(move)), seat
            self.tally.latencies.append(time.perf_counter() - due)
            if self._compact:
                # A compact answer does not say whose turn it is.
                view = await self._see(seat, view)
        self._creation = None
        for seat in range(len(self._subscriptions)):
            await self._see(seat, view)
            self.links[seat].unwatch()

    async def _start_match(self) -> View:
        plan = self._plan
        self._subscriptions = []
        # Invite by player id, because invite codes have a low rate limit for each address.
        seats = [{"open": True}, {"player_id": self._tokens[self.links[1]].player_id}]
        self._creation = self._with_request_id(
            {"game": plan.game, "variant": plan.variant, "seats": seats, "fixed_seats": True}
        )
        view = await self._call(0, "create_match", self._creation)
        self.tally.matches_created += 1
        await self._watch(0, view)
        view = await self._call(1, "join_match", self._with_request_id({"match_id": view.id}))
        await self._watch(1, view)
        return view

    async def _end_match(self) -> None:
        if self._creation is None:
            return
        try:
            view = await self._call(0, "create_match", self._creation)
            try:
                await self._call(0, "abort_match", self._with_request_id({"match_id": view.id}))
            except CallError as error:
                if error.reason != "ABORT_NOT_ALLOWED":
                    raise
                await self._call(0, "resign", self._with_request_id({"match_id": view.id}))
        except CallError as error:
            if error.reason not in ("MATCH_NOT_ACTIVE", "MATCH_NOT_FOUND"):
                raise
        self._creation = None

    async def _watch(self, seat: int, view: View) -> None:
        if self._plan.subscribed:
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                subscription = await self.links[seat].watch(view.id, compact=self._compact)
                await subscription.reach(view.version)
            self._subscriptions.append(subscription)

    async def _see(self, seat: int, view: View) -> View:
        """Wait until a seat's subscription has caught up with `view`."""
        if seen := self._subscriptions[seat].at(view.version):
            return seen
        async with asyncio.timeout(SECONDS_TO_ANSWER):
            return await self._subscriptions[seat].reach(view.version)

    async def _call(self, seat: int, method: str, fields: Fields) -> View:
        while True:
            try:
                async with asyncio.timeout(SECONDS_TO_ANSWER):
                    return await self.links[seat].call(method, fields)
            except CallError as error:
                await self._wait_if_limited(error)

    async def _wait_if_limited(self, error: CallError) -> None:
        if error.reason != "RATE_LIMITED":
            raise error
        self.tally.errors[error.reason] += 1
        await asyncio.sleep(error.retry_after or _SECONDS_AFTER_A_FAILURE)

    def _with_request_id(self, fields: Fields) -> Fields:
        """A counter is enough: request ids are scoped to the caller, and each guest is new."""
        self._requests += 1
        fields["request_id"] = f"bench-{self._requests:016}"
        return fields

    def _choose(self, moves: Sequence[str]) -> str:
        """A random move. It gives up the game only if there is no other move."""
        text = self._random.choice(moves)
        if text.startswith(_GIVING_UP):
            return self._random.choice([m for m in moves if not m.startswith(_GIVING_UP)] or moves)
        return text
