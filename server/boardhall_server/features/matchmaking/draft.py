"""Collects the changes to tickets that one commit will write."""

from collections.abc import Iterable, Mapping, Sequence

from boardhall.v1.matchmaking_service_pb2 import (
    TICKET_STATUS_EXPIRED,
    TICKET_STATUS_MATCHED,
    TICKET_STATUS_WITHDRAWN,
    TicketStatus,
)
from boardhall_server.errors import ApiError
from boardhall_server.features.matchmaking.model import lanes, tickets
from boardhall_server.features.matchmaking.record_pb2 import (
    ClaimRecord,
    TicketRecord,
    WaitingRecord,
)
from boardhall_server.runtime.times import SECOND, Now
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.documents import Record, Write
from boardhall_server.storage.jobs import schedule, unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import Stored, next_stamp

TICKET_JOB = "ticket"
CLAIM_JOB = "claim"
MAX_TICKETS = 20
# The replica that adds a ticket or a claim does the next step itself. The job starts this much
# later, and does the step if that replica has died.
_HEAD_START = SECOND // 2


def depths_key(app_shard: AppShard) -> str:
    return app_shard.queue("depths")


def player_of(queue_entry: bytes) -> str:
    return queue_entry.decode().partition(":")[2]


class QueueDraft:
    """Some players' tickets, with changes that are not committed yet.

    A new draft first expires the tickets that are overdue, and sets aside those whose watcher has
    gone, so that no decision pairs one of them.
    """

    def __init__(
        self,
        app_shard: AppShard,
        now: Now,
        players: Mapping[str, Stored[WaitingRecord] | None],
    ) -> None:
        self.app_shard = app_shard
        self.now = now
        self._stamps = {id_: stored.stamp if stored else b"" for id_, stored in players.items()}
        self._waiting = {
            id_: {ticket.id: ticket for ticket in (stored.record.tickets if stored else ())}
            for id_, stored in players.items()
        }
        self._changed: set[str] = set()
        self._expected: dict[str, bytes] = {}
        self._writes: list[Write] = []
        self.ended: dict[str, TicketRecord] = {}
        """Tickets that have left their queue, by id: read from Redis, or ended in this draft."""
        self.claims: list[Stored[ClaimRecord]] = []
        self.newer: dict[str, ApiError] = {}
        """Players whose tickets only a later release can read. Here they seem to have none."""
        for player in players:
            for ticket in self.waiting(player):
                if ticket.deadline <= now.game:
                    self.end(ticket, TICKET_STATUS_EXPIRED)
                elif not ticket.set_aside and tickets.has_lost_its_watcher(ticket, now.game):
                    self._set_aside(ticket)

    def drop_if_empty(self, player: str) -> None:
        """Delete the player's record if no ticket can be read from it, as when it is damaged."""
        if self._stamps[player] and not self._waiting[player]:
            self._changed.add(player)

    def waiting(self, player: str) -> list[TicketRecord]:
        return list(self._waiting[player].values())

    def in_queue(self, player: str, queue: str) -> TicketRecord | None:
        """The player's ticket in any lane of this queue."""
        base = lanes.base_of(queue)
        return next((t for t in self.waiting(player) if lanes.base_of(t.queue) == base), None)

    def without_ticket(self, entries: Iterable[bytes], queue: str) -> set[bytes]:
        """Those of a queue's entries whose player is known to have no ticket in it."""
        readable = [entry for entry in entries if player_of(entry) not in self.newer]
        return {entry for entry in readable if not self.in_queue(player_of(entry), queue)}

    def find(self, player: str, ticket_id: str) -> TicketRecord | None:
        ticket = self._waiting[player].get(ticket_id) or self.ended.get(ticket_id)
        return ticket if ticket and ticket.player == player else None

    def add(self, ticket: TicketRecord) -> None:
        if len(self._waiting[ticket.player]) >= MAX_TICKETS:
            raise ApiError(
                "TOO_MANY_TICKETS", f"a player can have at most {MAX_TICKETS} waiting tickets"
            )
        app_shard, now = self.app_shard, self.now
        ticket.create_time, ticket.waiting_since = now.wall, now.game
        ticket.deadline = now.game + ticket.ttl
        self._waiting[ticket.player][ticket.id] = ticket
        self._changed.add(ticket.player)
        self._expected[app_shard.ticket(ticket.id)] = b""
        due = min(now.game + _HEAD_START, tickets.next_own_time(ticket)) + now.paused
        self._writes += [
            ("ZADD", app_shard.queue(ticket.queue), ticket.rating, _queue_entry(ticket)),
            ("HINCRBY", depths_key(app_shard), ticket.terms.game, 1),
            schedule(app_shard, TICKET_JOB, _job_name(ticket), due),
        ]

    def answer_with(self, asked: TicketRecord, present: TicketRecord) -> None:
        """Record that a request was answered with an existing ticket, so a retry gets it too."""
        note = TicketRecord(
            player=asked.player,
            request_fingerprint=asked.request_fingerprint,
            answered_with=present.id,
        )
        key = self.app_shard.ticket(asked.id)
        self._changed.add(asked.player)
        self._expected[key] = b""
        self._writes.append(("SET", key, self._new(note).value(), "PX", tickets.retention(present)))

    def keep_alive(self, ticket: TicketRecord, life: int, slack: int) -> None:
        """Note that the player is here, and set the deadline to `life` from now.

        The deadline stays if it would gain `slack` or less.
        """
        if ticket.id not in self._waiting[ticket.player]:
            return
        if ticket.set_aside:
            self._writes += [
                ("ZADD", self.app_shard.queue(ticket.queue), ticket.rating, _queue_entry(ticket)),
                schedule(self.app_shard, TICKET_JOB, _job_name(ticket), self.now.wall),
            ]
        if ticket.hang_up_time or self.now.game + life > ticket.deadline + slack:
            ticket.deadline = max(ticket.deadline, self.now.game + life)
            ticket.hang_up_time, ticket.set_aside = 0, False
            self._changed.add(ticket.player)

    def hang_up(self, ticket: TicketRecord) -> None:
        """A watch has ended. The ticket's `ttl` counts from now, but it may be set aside sooner."""
        self.keep_alive(ticket, ticket.ttl, slack=0)
        if ticket.id in self._waiting[ticket.player] and tickets.is_real_time(ticket):
            ticket.hang_up_time = self.now.game
            self._changed.add(ticket.player)
            # Any other watch of the ticket then reads it, which undoes this.
            self._writes.append(("SPUBLISH", self.app_shard.ticket(ticket.id), b""))

    def end(self, ticket: TicketRecord, status: TicketStatus) -> None:
        app_shard = self.app_shard
        ticket.status = status
        self.ended[ticket.id] = self._waiting[ticket.player].pop(ticket.id)
        self._changed.add(ticket.player)
        self._writes += [
            ("ZREM", app_shard.queue(ticket.queue), _queue_entry(ticket)),
            ("HINCRBY", depths_key(app_shard), ticket.terms.game, -1),
            unschedule(app_shard, TICKET_JOB, _job_name(ticket)),
        ]
        self._publish(ticket)

    def withdraw_real_time(self, player: str) -> None:
        for ticket in filter(tickets.is_real_time, self.waiting(player)):
            self.end(ticket, TICKET_STATUS_WITHDRAWN)

    def claim(self, group: Sequence[TicketRecord]) -> None:
        """Take a group out of the queue, and store it as a claim until its match exists."""
        for ticket in group:
            self.end(ticket, TICKET_STATUS_MATCHED)
            if tickets.is_real_time(ticket):
                self.withdraw_real_time(ticket.player)
        claim = self._new(ClaimRecord(id=new_id(), tickets=group))
        self.claims.append(claim)
        self._writes += [
            ("SET", self.app_shard.claim(claim.record.id), claim.value()),
            schedule(self.app_shard, CLAIM_JOB, claim.record.id, self.now.wall + _HEAD_START),
        ]

    def fulfil(self, claim: Stored[ClaimRecord], match_id: str) -> None:
        """Give a claim's tickets the id of their match, and delete the claim."""
        key = self.app_shard.claim(claim.record.id)
        self._expected[key] = claim.stamp
        self._writes += [("DEL", key), unschedule(self.app_shard, CLAIM_JOB, claim.record.id)]
        for ticket in claim.record.tickets:
            ticket.match_id = match_id
            self._publish(ticket)

    def commitment(self) -> tuple[dict[str, bytes], list[Write]]:
        """The stamp that each document must still have, and the writes to make if they do."""
        expected, writes = dict(self._expected), list(self._writes)
        for player in self._changed:
            if player in self.newer:
                raise self.newer[player]
            key = self.app_shard.tickets_of(player)
            expected[key] = stamp = self._stamps[player]
            if waiting := self.waiting(player):
                stored = Stored(next_stamp(stamp), WaitingRecord(tickets=waiting))
                writes.append(("SET", key, stored.value()))
            else:
                writes.append(("DEL", key))
        return expected, writes

    def _set_aside(self, ticket: TicketRecord) -> None:
        """Take the ticket out of the sorted set, where it would hide others from each other."""
        ticket.set_aside = True
        self._changed.add(ticket.player)
        self._writes.append(("ZREM", self.app_shard.queue(ticket.queue), _queue_entry(ticket)))

    def _publish(self, ticket: TicketRecord) -> None:
        key = self.app_shard.ticket(ticket.id)
        self._writes += [("SET", key, self._new(ticket).value()), ("SPUBLISH", key, b"")]
        if tickets.is_settled(ticket):
            self._writes.append(("PEXPIRE", key, tickets.retention(ticket)))

    def _new(self, record: Record) -> Stored[Record]:
        return Stored(next_stamp(), record)


def _queue_entry(ticket: TicketRecord) -> str:
    """The time comes first, so among equal ratings the longest wait sorts first."""
    return f"{ticket.waiting_since:015d}:{ticket.player}"


def _job_name(ticket: TicketRecord) -> str:
    return f"{ticket.player}:{ticket.id}"
