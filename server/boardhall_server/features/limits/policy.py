"""All the rate limits and connection limits, built from the settings."""

from boardhall_server.features.limits.buckets import Buckets
from boardhall_server.features.limits.headcount import Headcount
from boardhall_server.runtime.rpc import Caller
from boardhall_server.settings import Settings
from boardhall_server.storage.storage import Storage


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
        self.anonymous = Buckets(redis, "calls from this address", settings.address_limit)
        self.sign_ins = Buckets(redis, "sign-ins from this address", settings.sign_in_limit)
        self.invites = Buckets(redis, "invite codes from this address", settings.invite_limit)
        self.player_connections = settings.player_connections
        self.headcount = Headcount(storage, settings.max_connection_seconds)

    def start(self) -> None:
        signed_in = (self._players, self._apps, self._keys)
        for buckets in (*signed_in, self.anonymous, self.sign_ins, self.invites):
            self._storage.tasks.every(1, buckets.reconcile)

    def take(self, caller: Caller) -> None:
        """Count a signed-in call. If the player's limit refuses it, the app is not charged."""
        if caller.player:
            self._players.take(caller.player)
            self._apps.take(caller.app)
        else:
            self._keys.take(caller.app)
