"""Tickets as a player handles them."""

import secrets

from tests.servers import eventually


def own_queue(game="tictactoe", clock="initial", **settings):
    """Settings that no other test asks for, as their clocks differ."""
    seconds = 3600 + secrets.randbelow(80_000_000) / 1000
    return {"game": game, "timeControl": {clock: f"{seconds:.3f}s"}, **settings}


def read(player, ticket):
    return player.get(f"tickets/{ticket['id']}")


def cancel(player, ticket, **query):
    return player.request("DELETE", f"tickets/{ticket['id']}", params=query)


def status(ticket):
    return ticket["status"].removeprefix("TICKET_STATUS_")


def match_of(player, ticket):
    return player.get("matches/" + eventually(lambda: read(player, ticket)["matchId"]))


def seated(match):
    return {seat["player"]["id"] for seat in match["seats"]}


def metric(server, series):
    lines = server.probe("/metrics").text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(series))
