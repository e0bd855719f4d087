"""The API as a stranger would call it: plain HTTP, WebSocket frames and generated gRPC stubs."""

import contextlib
import json
from random import Random

import grpc
import httpx
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status
from websockets.sync.client import connect

from tests.servers import eventually


class RefusedError(Exception):
    def __init__(self, error):
        self.error = error
        self.code, self.message = error["code"], error["message"]
        self.reason = error["details"][0]["reason"]
        super().__init__(f"{self.reason}: {self.message}")


@contextlib.contextmanager
def refused(reason, saying=""):
    with pytest.raises(RefusedError) as caught:
        yield caught
    assert caught.value.reason == reason
    assert saying in caught.value.message


def once_available(call):
    def attempt():
        try:
            return call()
        except RefusedError as refusal:
            if refusal.reason != "STORE_UNAVAILABLE":
                raise
            return None

    return eventually(attempt, 60)


def grpc_reason(error):
    info = ErrorInfo()
    rpc_status.from_call(error).details[0].Unpack(info)
    return info.reason


def grpc_channel(server):
    return grpc.insecure_channel(server.grpc_address, [("grpc.enable_http_proxy", 0)])


class Caller:
    """REST calls with one token, or none."""

    def __init__(self, server, token="", session=None):
        self.server = server
        self.token = token
        self.session = session
        self.id = session["player"]["id"] if session else ""
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.metadata = [("authorization", f"Bearer {token}")]

    def via(self, server):
        return Caller(server, self.token, self.session)

    def request(self, verb, path, params=None, json=None):
        """Most of the tests' calls pass here, so it uses urllib3, at under half httpx's cost."""
        url = f"/v1/{path}?{httpx.QueryParams(params)}" if params else f"/v1/{path}"
        headers = {"Accept-Encoding": "gzip", **self.headers}
        response = self.server.pool.request(verb, url, json=json, headers=headers, retries=False)
        if response.status >= 400:
            raise RefusedError(response.json()["error"])
        return response.json()

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def match(self, match):
        return self.get(f"matches/{match['id']}")

    def act(self, match, verb, **body):
        return self.post(f"matches/{match['id']}:{verb}", **body)

    def move(self, match, text, **body):
        return self.act(match, "move", move={"text": text}, **body)

    def events(self, match):
        events, query = [], {}
        while True:
            page = self.get(f"matches/{match['id']}/events", **query)
            events += page["events"]
            if not page["nextPageToken"]:
                return events
            query = {"pageToken": page["nextPageToken"]}

    @contextlib.contextmanager
    def stream(self, path, headers=None, **query):
        """Server-sent events: an iterator of their data, less heartbeats."""
        headers = self.headers | (headers or {})
        with self.server.http.stream("GET", "/v1/" + path, params=query, headers=headers) as reply:
            if reply.is_error:
                raise RefusedError(json.loads(reply.read())["error"])
            lines = reply.iter_lines()
            messages = (json.loads(line[6:]) for line in lines if line.startswith("data: "))
            yield (message for message in messages if not message.get("heartbeat"))

    def watch(self, match, **query):
        return self.stream(f"matches/{match['id']}:watch", **query)

    @contextlib.contextmanager
    def socket(self):
        with connect(self.server.websocket_url, proxy=None) as connection:
            socket = Socket(connection)
            if self.token:
                assert "authenticated" in socket.call(authenticate=self.sign_in())
            yield socket

    def sign_in(self):
        app = self.headers.get("Boardhall-App")
        return {"token": self.token} | ({"app": app} if app else {})


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def receive(self):
        return json.loads(self.connection.recv(20))

    def call(self, **frame):
        self.send(**frame)
        return self.receive()


def guest(server, name="", **body):
    session = Caller(server).post("sessions:guest", displayName=name, **body)
    return Caller(server, session["accessToken"], session)


def start_match(server, game="tictactoe", seat_count=2, **settings):
    """A started match, and its players in seat order."""
    players = [guest(server) for _ in range(seat_count)]
    settings = {"fixedSeats": True, "seatCount": seat_count, **settings}
    match = players[0].post("matches", game=game, **settings)
    for player in players[1:]:
        match = player.post("matches:join", inviteCode=match["inviteCode"])
    by_id = {player.id: player for player in players}
    return match, [by_id[seat["player"]["id"]] for seat in match["seats"]]


def play(match, players, moves):
    """Each move is made by whoever is to act."""
    match = players[0].match(match)
    for text in moves.split() if isinstance(moves, str) else moves:
        match = players[match["activeSeats"][0]].move(match, text)
    return match


def pick(moves, random):
    """Any move but giving up."""
    return random.choice([move for move in moves if not move.startswith("concede")] or moves)


def play_out(match, players, seed=0, most_moves=5000):
    random = Random(seed)
    for _ in range(most_moves):
        if match["status"] != "MATCH_STATUS_ACTIVE":
            break
        player = players[match["activeSeats"][0]]
        view = player.match(match)
        text = pick(view["legalMoves"], random)
        match = player.move(match, text, expectedTurn=view["turn"], entropy=str(random.random()))
    return match


def kind_of(event):
    [kind] = event.keys() - {"version", "time", "seat", "entropy", "automaticMove"}
    return kind
