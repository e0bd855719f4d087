"""All the rate limits and connection limits, built from the settings."""

from boardhall_server.errors import ApiError
from boardhall_server.features.limits.buckets import Buckets
from boardhall_server.runtime.pacing import Meter
from boardhall_server.runtime.rpc import Caller, Priority
from boardhall_server.settings import Settings
from boardhall_server.storage.storage import Storage

# A worker runs at a low priority, and an app's key acts for all of its players.
_WORKER_WEIGHT = 1 / 4
_KEY_WEIGHT = 1 / 4


class Limits:
    """Holds every limit that a call or a connection is checked against."""

    def __init__(self, storage: Storage, settings: Settings) -> None:
        self._storage = storage
        redis = storage.redis
        self._players = Buckets(redis, "calls by this player", settings.player_limit)
        self._apps = Buckets(redis, "calls by this app's players", settings.app_limit)
        # The key has its own bucket, so players cannot use up the calls that the app needs to ban
        # them.
        self._keys = Buckets(redis, "calls with this app's key", settings.app_key_limit)
        # Moves go first and their CPU is not charged, so a key gets no more of them than a player.
        self._key_moves = Buckets(redis, "moves and aborts with this key", settings.player_limit)
        self.anonymous = Buckets(redis, "calls from this address", settings.address_limit)
        self.sign_ins = Buckets(redis, "sign-ins from this address", settings.sign_in_limit)
        self.invites = Buckets(redis, "invite codes from this address", settings.invite_limit)
        self.new_matches = Buckets(redis, "new matches by this player", settings.match_limit)
        self.messages = Buckets(redis, "messages by this player", settings.message_limit)
        self.reports = Buckets(redis, "reports by this player", settings.report_limit)
        self._work = Buckets(redis, "milliseconds of CPU for this caller", settings.work_limit)
        self.player_connections = settings.player_connections

    def start(self) -> None:
        calls = (self._players, self._apps, self._keys, self._key_moves, self._work, self.anonymous)
        deeds = (self.sign_ins, self.invites, self.new_matches, self.messages, self.reports)
        for buckets in (*calls, *deeds):
            self._storage.tasks.every(1, buckets.reconcile)

    def take(self, caller: Caller, priority: Priority) -> None:
        """Count a signed-in call. If the player's limit refuses it, the app is not charged.

        The app's limit never refuses an urgent call, or some players could stop the others' moves.
        """
        if not caller.player:
            holder = caller.actor if caller.is_operator else caller.app
            if priority is Priority.MOVE:
                self._key_moves.take(holder)
            self._keys.take(holder)
            return
        self._players.take(caller.player)
        try:
            self._apps.take(caller.app)
        except ApiError:
            if priority > Priority.HIGH:
                raise

    def require_work_left(self, owner: str) -> None:
        self._work.require_no_debt(owner)

    def charge_work(self, caller: Caller, meter: Meter) -> None:
        seconds = meter.loop_seconds + meter.worker_seconds * _WORKER_WEIGHT
        weight = _KEY_WEIGHT if caller.actor else 1
        self._work.charge(meter.owner, seconds * weight * 1000)
