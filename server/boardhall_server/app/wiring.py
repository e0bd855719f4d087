"""The parts of a replica, wired together."""

from dataclasses import replace
from functools import partial

import httpcore

from boardhall_server.app.community import Community
from boardhall_server.app.tournaments import Tournaments
from boardhall_server.features.accounts.guests import GuestSweep
from boardhall_server.features.accounts.openid import IdTokens
from boardhall_server.features.accounts.service import SessionService
from boardhall_server.features.accounts.store import SessionStore
from boardhall_server.features.accounts.tokens import AccessTokens
from boardhall_server.features.admin.figures import REPORT_SECONDS, LiveFigures
from boardhall_server.features.admin.overview import OverviewService
from boardhall_server.features.admin.service import DELETION_JOB, AdminService
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.apps.store import AppStore
from boardhall_server.features.archive.exports import AboutPlayers, ExportService
from boardhall_server.features.archive.opening import archive_deletion, open_archive
from boardhall_server.features.archive.reader import ArchiveReader
from boardhall_server.features.archive.results import ResultsService
from boardhall_server.features.archive.upkeep import ArchiveUpkeep
from boardhall_server.features.audit.service import COPY_SECONDS, AuditService
from boardhall_server.features.audit.trail import AuditTrail
from boardhall_server.features.limits.addresses import Addresses
from boardhall_server.features.limits.headcount import Headcount
from boardhall_server.features.limits.policy import Limits
from boardhall_server.features.matches.bots import Bots
from boardhall_server.features.matches.guests import RatedGuests
from boardhall_server.features.matches.jobs import MatchJob
from boardhall_server.features.matches.rematches import Rematches
from boardhall_server.features.matches.retention import RetentionSweep
from boardhall_server.features.matches.service.actions import MatchActions
from boardhall_server.features.matches.service.creation import MatchCreation
from boardhall_server.features.matches.service.erasure import MatchErasure
from boardhall_server.features.matches.service.queries import MatchQueries
from boardhall_server.features.matches.service.quota import MatchQuota
from boardhall_server.features.matches.service.renaming import MatchRenaming
from boardhall_server.features.matches.service.rulings import MatchRulings
from boardhall_server.features.matches.store.growth import MatchGrowth
from boardhall_server.features.matches.store.listing import MatchListing
from boardhall_server.features.matches.store.matches import JOB as MATCH_JOB
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.polls import Polls
from boardhall_server.features.matches.store.reservations import Reservations
from boardhall_server.features.matches.streams.channel import OpenChannels
from boardhall_server.features.matches.streams.player_feed import PlayerFeed, publish_news
from boardhall_server.features.matches.streams.watching import MatchWatching
from boardhall_server.features.matchmaking.draft import CLAIM_JOB, TICKET_JOB
from boardhall_server.features.matchmaking.jobs import Matchmaker
from boardhall_server.features.matchmaking.service import MatchmakingService
from boardhall_server.features.matchmaking.store import TicketStore
from boardhall_server.features.matchmaking.walkouts import WalkoutStore
from boardhall_server.features.players.indexing import PlayerIndexing
from boardhall_server.features.players.jobs import PlayerJob
from boardhall_server.features.players.renaming import RenameJob
from boardhall_server.features.players.revocations import Revocations
from boardhall_server.features.players.search import PlayerSearch
from boardhall_server.features.players.service import PlayerService
from boardhall_server.features.players.store import JOB as PLAYER_JOB
from boardhall_server.features.players.store import RENAME_JOB, PlayerStore
from boardhall_server.features.ratings.control import RatingControl
from boardhall_server.features.ratings.corrections import JOB as CORRECTION_JOB
from boardhall_server.features.ratings.corrections import Corrections, schedule_correction
from boardhall_server.features.ratings.jobs import JOB as RATING_JOB
from boardhall_server.features.ratings.jobs import JOB_BY_SPEED as RATING_BY_SPEED_JOB
from boardhall_server.features.ratings.jobs import RatingJob, schedule_rating
from boardhall_server.features.ratings.refunds import Refunds
from boardhall_server.features.ratings.reordering import JOB as REORDER_JOB
from boardhall_server.features.ratings.reordering import Reordering
from boardhall_server.features.ratings.service import LeaderboardService
from boardhall_server.features.ratings.store import RatingStore
from boardhall_server.features.rules.service import RulesService
from boardhall_server.features.tournaments.jobs.boards import schedule_result
from boardhall_server.features.webhooks.absent_turns import JOB as ABSENT_TURN_JOB
from boardhall_server.features.webhooks.absent_turns import AbsentTurnJob
from boardhall_server.features.webhooks.jobs import DeliveryJob
from boardhall_server.features.webhooks.match_events import MatchEvents
from boardhall_server.features.webhooks.sender import Sender
from boardhall_server.features.webhooks.service import WebhookService
from boardhall_server.features.webhooks.store import JOB as DELIVERY_JOB
from boardhall_server.features.webhooks.store import LATER_TYPES_JOB, DeliveryStore
from boardhall_server.runtime.guard import GuardedNetwork, Resolver
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.times import SECOND
from boardhall_server.runtime.workers import Workers
from boardhall_server.settings import Settings
from boardhall_server.storage.jobs import JobHandler
from boardhall_server.storage.overdraft import freeing_space
from boardhall_server.storage.storage import Storage
from boardhall_server.transport.authentication import Authenticator
from boardhall_server.transport.connections import Connections
from boardhall_server.transport.endpoints import bind


class Services:
    """Every feature of one replica. All hooks, jobs and handlers are connected here."""

    def __init__(self, storage: Storage, settings: Settings) -> None:
        self._storage = storage

        # Each kind of slow work has its own processes, so a long file delays no export and no bot.
        bots = Bots(settings.workers, settings.bot_seconds)
        rules = RulesService(settings.workers)
        export_workers = Workers(settings.workers, for_reads=True)
        self._pools = [bots.workers, rules.workers, export_workers]

        # Callers
        self.apps = apps = AppDirectory(storage, default_app=settings.default_app == "on")
        self.players = players = PlayerStore(storage)
        tokens = AccessTokens(settings, storage.deployment)
        self._revocations = revocations = Revocations(storage)
        self._limits = Limits(storage, settings) if settings.rate_limits == "on" else None
        addresses = Addresses(settings.trusted_proxies, settings.proxy_hops)
        self.authenticator = Authenticator(apps, tokens, revocations, addresses, self._limits)
        headcount = Headcount(storage, settings.max_connection_seconds)
        self.connections = Connections(self.authenticator, headcount, settings)
        revocations.on_change.append(self.connections.check_player)
        apps.on_change.append(self.connections.check_everyone)
        resolver, network = Resolver(), httpcore.AnyIOBackend()
        public_only = GuardedNetwork(resolver, network, allow_private=False)
        id_tokens = IdTokens(None if settings.private_webhooks == "on" else public_only)

        # Webhooks
        deliveries = DeliveryStore(storage, apps)
        webhooks = MatchEvents(apps, deliveries)
        self._sender = Sender(settings, resolver, network)
        delivery_job = DeliveryJob(storage, apps, deliveries, self._sender, settings)

        # Matches
        walkouts = WalkoutStore(storage)
        commit_hooks = [publish_news, walkouts.commit_hook, webhooks.commit_hook, schedule_result]
        channels = OpenChannels()
        self.ratings = ratings = RatingStore(storage, apps, players)
        commit_hooks += partial(schedule_rating, ratings), schedule_correction
        archive, keep_ended = open_archive(settings), round(settings.keep_ended_seconds * SECOND)
        archived = ArchiveReader(storage, apps, archive, keep_ended)
        self.matches = matches = MatchStore(
            storage, apps, channels, archived, commit_hooks, ratings.at_start
        )
        self.archive: ArchiveUpkeep | None = None
        if archive:
            self.archive = ArchiveUpkeep(storage, apps, archive, archived, matches, keep_ended)
        self._retention = RetentionSweep(storage, apps)
        listing, polls = MatchListing(storage, matches), Polls(storage)
        new_matches = self._limits.new_matches if self._limits else None
        quota = MatchQuota(listing, Reservations(storage), new_matches, storage.headroom)
        self._growth = MatchGrowth(storage, apps)
        tickets = TicketStore(storage)
        rated_guests = RatedGuests(apps)
        rematches = Rematches(storage, matches, players, tickets.withdraw_real_time, rated_guests)
        match_job = MatchJob(storage, matches, bots, rematches)
        community = Community(
            storage, apps, players, matches, listing, headcount, self._limits, deliveries.announce
        )
        blocks, listen = community.blocks, community.conversations.listen
        self._watching = MatchWatching(
            storage, matches, channels, listen, settings.heartbeat_seconds
        )
        storage.presence.on_change.append(self._watching.show_presence)
        absent_turn_job = AbsentTurnJob(apps, matches, deliveries)
        storage.presence.on_change.append(absent_turn_job.note_replicas)

        # Ratings and matchmaking
        reordering = Reordering(storage)
        rating_job = RatingJob(storage, matches, players, ratings)
        corrections = Corrections(storage, matches, players, ratings, rating_job)
        self.rulings = rulings = MatchRulings(storage, matches, corrections)
        matchmaker = Matchmaker(storage, tickets, matches, players, rematches, blocks)
        self.matchmaking = MatchmakingService(
            storage, tickets, matchmaker, quota, players, ratings, walkouts, rated_guests
        )

        # Operators
        admin = AdminService(storage, AppStore(storage, archive_deletion(settings)))
        self._figures = LiveFigures(storage, apps)
        self.audit = audit = AuditService(storage, apps, archive.audit if archive else None)
        trail = AuditTrail(storage, has_archive=archive is not None)

        # Tournaments
        self.tournaments = tournaments = Tournaments(
            storage,
            apps,
            players,
            matches,
            rematches,
            quota,
            ratings,
            self.archive,
            deliveries.announce,
        )
        self._pools += tournaments.workers.pools

        # Bans, deletions and renames
        sessions = SessionStore(storage, apps)
        has_match = [listing.has_player, archived.has_player]
        self.guests = GuestSweep(storage, apps, players, sessions, has_match)
        # The archive comes last, so that it holds up nothing else while it is down.
        from_archive = [self.archive.erase_player] if self.archive else []
        player_job = PlayerJob(
            storage,
            players,
            revocations,
            on_ban_or_deletion=[self.matchmaking.withdraw, tournaments.entering.remove_player],
            on_ban_or_unban=[ratings.follow_ban],
            on_deletion=[
                MatchErasure(storage, matches).erase_player,
                *community.on_deletion,
                ratings.forget,
                audit.forget_in_redis,
                *from_archive,
                audit.forget_in_archive,
                lambda app, player: archived.require_archive_in_use(),
            ],
        )
        rename_job = RenameJob(
            storage,
            players,
            [
                MatchRenaming(storage, matches).rename_player,
                *([self.archive.rename_player] if self.archive else []),
                lambda app, player: archived.require_archive_in_use(),
            ],
        )
        self.indexing = PlayerIndexing(storage, apps, players)
        search = PlayerSearch(storage, players)
        profiles = PlayerService(
            apps, players, search, ratings.of_players, player_job, rename_job, deliveries.announce
        )

        # History
        results = ResultsService(archived, self.archive, players, corrections)
        about = AboutPlayers(
            profiles.get_player,
            self.matchmaking.list_tickets,
            audit.about_player,
            ratings.others_of_player,
            tournaments.queries.of_player,
            community.contacts.both_lists,
            community.reports.made_by,
            community.own_messages.page,
        )
        exports = ExportService(matches, listing, export_workers, results, about)

        self.job_handlers: dict[str, JobHandler] = {
            MATCH_JOB: match_job.run,
            RATING_JOB: rating_job.run,
            RATING_BY_SPEED_JOB: rating_job.run,
            CORRECTION_JOB: corrections.run,
            REORDER_JOB: reordering.run,
            TICKET_JOB: matchmaker.run_ticket_job,
            CLAIM_JOB: matchmaker.run_claim_job,
            PLAYER_JOB: player_job.run,
            RENAME_JOB: rename_job.run,
            DELETION_JOB: admin.run_deletion_job,
            **tournaments.job_handlers,
            **community.job_handlers,
            DELIVERY_JOB: delivery_job.run,
            LATER_TYPES_JOB: delivery_job.run,
            ABSENT_TURN_JOB: absent_turn_job.run,
        }
        endpoints = bind(
            [
                SessionService(sessions, apps, players, tokens, id_tokens),
                rules,
                MatchCreation(storage, matches, quota, players, rated_guests, blocks),
                rulings,
                MatchActions(matches, quota, rematches, polls, blocks),
                MatchQueries(matches, listing, polls, export_workers),
                self._watching,
                PlayerFeed(storage, matches, listing),
                self.matchmaking,
                LeaderboardService(ratings, players, reordering),
                RatingControl(storage, ratings, players),
                Refunds(storage, players, listing, rulings),
                profiles,
                admin,
                OverviewService(apps, self._figures),
                audit,
                results,
                exports,
                *tournaments.services(export_workers, exports),
                *community.services(profiles),
                WebhookService(storage, deliveries),
            ]
        )
        self.endpoints = [replace(each, handler=trail.around(each.handler)) for each in endpoints]

    async def start(self) -> None:
        """Start the background work. If Redis does not answer, this raises and starts nothing."""
        await self._storage.deployment.load()
        await self.indexing.announce()
        await self._storage.presence.call_roll()
        await self._storage.arrivals.report()
        with freeing_space():  # a replica must start on a full Redis, to drain it
            await self._storage.stalls.report()
        # Bans are loaded first, because tokens are accepted as soon as the apps are known.
        await self._revocations.sync()
        await self.apps.sync()
        await self._storage.headroom.start(self._growth.promised)
        # A flag must fall however many calls and other jobs are waiting.
        self._storage.start(self.job_handlers, urgent={MATCH_JOB})
        self.apps.start()
        self._revocations.start()
        self._storage.tasks.every(30, self._sender.close_unused)
        if self._limits:
            self._limits.start()
        self._watching.start()
        self.matchmaking.start()
        self.guests.start()
        self.indexing.start()
        self._storage.tasks.every(0.5, self._retention.run)
        self._storage.tasks.every(REPORT_SECONDS, self._figures.report)
        if self.archive:
            self.archive.start()
            self._storage.tasks.every(COPY_SECONDS, self.audit.copy_to_archive)
        else:
            log.warning("there is no archive, so ended matches stay in Redis: give --archive-url")

    def stop_workers(self) -> None:
        for pool in self._pools:
            pool.close()

    async def close(self) -> None:
        await self._sender.close()
        if self.archive:
            await self.archive.store.database.close()
