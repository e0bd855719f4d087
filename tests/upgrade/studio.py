"""An app and its players, who use the release's SDK and nothing else."""

import json
from datetime import timedelta
from itertools import count

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE
from tests.api import pick
from tests.servers import eventually

# The release's games. A game that is added later is in no data that the release wrote.
VARIANTS = {
    "chess": ("standard", "chess960"),
    "draughts": ("danish", "english", "russian", "brazilian", "international"),
    "backgammon": ("danish", "tournament"),
    "dominoes": ("block", "draw"),
    "tictactoe": ("standard",),
}
HOUR = timedelta(hours=1)
# Whole hours, so that no clock runs out and `rough_differences` still tells them apart.
CLOCKS = {
    "increment": {"initial": 5 * HOUR, "increment": HOUR},
    "delay": {"initial": 5 * HOUR, "delay": HOUR},
    "per move": {"per_move": 24 * HOUR},
    "untimed": None,
}
NAMES = ("Ada", "Bjørn", "Чен", "Dee")


def apps_command(server, *words):
    result = server.run("apps", *words, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


class Studio:
    """One app's clients on one server: `app` has the key, and `players` are by id."""

    def __init__(self, sdk, server, key, sessions=None):
        self.sdk = sdk
        self.server = server
        self.key = key
        self.app = sdk.client(server, token=key)
        self.sessions = sessions or [self.app.issue_session(f"id of {n}", n) for n in NAMES]
        self.players = {
            session.player.id: sdk.client(server, token=session.access_token)
            for session in self.sessions
        }
        self.ids = list(self.players)
        self.requests = []
        """Each change that was made: the client, the method, its arguments and the match's id."""
        self._numbers = count()

    def via(self, server):
        return Studio(self.sdk, server, self.key, self.sessions)

    def change(self, client, method, *arguments, **keywords):
        keywords["request_id"] = f"{id(self)} {next(self._numbers)}"
        match = getattr(client, method)(*arguments, **keywords)
        self.requests.append((client, method, arguments, keywords, match.id))
        return match

    def start(self, game, clock="untimed", seat_count=2, **settings):
        """The app seats its first players, so the match starts at once."""
        settings = {
            "seats": [{"player_id": each} for each in self.ids[:seat_count]],
            "time_control": CLOCKS[clock],
            "first_move_timeout": HOUR,
            **settings,
        }
        return self.change(self.app, "create_match", game, **settings)

    def seated(self, match, seat):
        return self.players[match.seats[seat].player.id]

    def act(self, match, seat, method, *arguments, **keywords):
        return self.change(self.seated(match, seat), method, match.id, *arguments, **keywords)

    def choose(self, match, random):
        """The seat that is to act, and a legal move for it."""
        seat = match.active_seats[0]
        return seat, pick(self.seated(match, seat).get_match(match.id).legal_moves, random)

    def play(self, match, random, most_moves):
        for _ in range(most_moves):
            if match.status == MATCH_STATUS_ACTIVE:
                seat, move = self.choose(match, random)
                entropy = str(random.random())
                match = self.act(
                    match, seat, "make_move", move, expected_turn=match.turn, entropy=entropy
                )
        return match

    def play_moves(self, match, moves):
        return self.play_steps(match, None, *moves.split())

    def play_steps(self, match, random, *steps):
        """A step is a move, or a number of random ones."""
        for step in steps:
            if isinstance(step, int):
                match = self.play(match, random, step)
            else:
                match = self.act(match, match.active_seats[0], "make_move", step)
        return match

    def once(self, match, condition):
        """The match as the app sees it, as soon as it meets the condition."""
        return eventually(lambda: condition(now := self.app.get_match(match.id)) and now)


def is_rated(match):
    return any(result.HasField("rating_change") for result in match.outcome.results)


def waits_for_a_player(match):
    return not any(match.seats[seat].bot_level for seat in match.active_seats)
