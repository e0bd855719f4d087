import asyncio
import json
import re
import signal
import subprocess
import sys
from array import array

import pytest

from benchmarks.moves.relay import relay_to
from boardhall_cli.loadtest.link import Subscription
from boardhall_cli.loadtest.plan import Address, LoadError, Plan
from boardhall_cli.loadtest.runner import link_class, run
from boardhall_cli.loadtest.tally import percentiles
from tests.clients.matches import proxy_to
from tests.forks import run_boardhall
from tests.server.features.apps.tenants import Tenant
from tests.servers import eventually, free_port
from tests.topologies import make_certificate

BENCH = [sys.executable, "-W", "error", "-m", "boardhall_cli", "bench"]
SHORT = {"matches": 3, "seconds": 1, "warmup": 0}


@pytest.fixture(scope="module")
def tenant(server, other_server):
    """An app of these tests' own, whose key sees every match that they leave."""
    tenant = Tenant(server, "--guests", "on")
    tenant.await_on(other_server)
    return tenant


def bench(*words):
    return run_boardhall("bench", *words)


def unfinished(tenant):
    statuses = ("MATCH_STATUS_WAITING", "MATCH_STATUS_ACTIVE")
    return [match for each in statuses for match in tenant.get("matches", status=each)["matches"]]


def served(server, method):
    """How many such calls the server has counted as successful."""
    pattern = r"^boardhall_request_seconds_count\{(.*)\} (\S+)"
    rows = re.findall(pattern, server.probe("/metrics").text, re.MULTILINE)
    return sum(float(n) for labels, n in rows if f'{method}"' in labels and '"OK"' in labels)


@pytest.mark.parametrize(
    ("transport", "game", "flags", "reads"),
    [
        ("websocket", "tictactoe", "", False),
        ("websocket", "chess", "--no-subscribe", True),
        ("websocket-json", "backgammon", "", False),
        ("grpc-play", "dominoes", "--whole", False),
        ("grpc", "draughts", "--referee", False),
        ("grpc", "tictactoe", "--subscribe", False),
        ("rest", "dominoes", "", True),
        ("rest", "chess", "--referee --variant chess960", False),
        ("rest", "tictactoe", "--subscribe", False),
    ],
)
def test_the_report_agrees_with_what_two_replicas_served(
    server, other_server, tenant, transport, game, flags, reads
):
    replicas = (server, other_server)
    urls = [f"--url={each.grpc_address if 'grpc' in transport else each.url}" for each in replicas]

    def counts(method):
        return [served(each, method) for each in replicas]

    moves_before, reads_before = counts("MakeMove"), sum(counts("GetMatch"))
    done = bench(
        *urls,
        *f"--transport {transport} --game {game} --app {tenant.app} {flags} --json".split(),
        *(f"--{name}={value}" for name, value in SHORT.items()),
    )
    assert done.returncode == 0, done.stderr
    assert all(line.endswith(" 0 errors") for line in done.stderr.splitlines())
    report = json.loads(done.stdout)
    moves = [now - before for now, before in zip(counts("MakeMove"), moves_before, strict=True)]
    assert min(moves) > 0
    # Each match may have a call under way when the window closes.
    assert 0 <= sum(moves) - report["moves"] <= SHORT["matches"]
    assert 0 <= sum(counts("GetMatch")) - reads_before - report["reads"] <= SHORT["matches"]
    assert (report["reads"] > 0, report["errors"]) == (reads, {})
    assert unfinished(tenant) == []


@pytest.mark.parametrize("compact", [True, False])
async def test_subscribed_players_get_compact_updates_only_if_planned(server, monkeypatch, compact):
    receive, with_progress = Subscription.receive, []

    def note(subscription, update):
        with_progress.append(update.HasField("progress"))
        receive(subscription, update)

    monkeypatch.setattr(Subscription, "receive", note)
    report = await run(Plan(urls=(server.url,), compact=compact, **SHORT | {"seconds": 0.7}))
    assert (report.moves > 0, report.errors, any(with_progress)) == (True, {}, compact)


@pytest.mark.parametrize("transport", ["websocket-json", "rest"])
async def test_json_links_offer_compression_and_read_it(server, transport):
    async with relay_to(server.url) as relay:
        link = link_class(transport)(Address.parse(relay.url))
        await link.sign_in("create_guest_session", {})
        # JSON escapes each quote, which makes the match large enough to be compressed.
        metadata = {f"key{number}": '"' * 120 for number in range(16)}
        match = await link.call("create_match", {"game": "chess", "metadata": metadata})
        before = relay.bytes_to_clients
        assert (await link.call("get_match", {"match_id": match.id})).position == match.position
        assert relay.bytes_to_clients - before < 16 * 120
        await link.close()


async def test_a_callers_readings_enclose_the_window_and_not_the_warm_up(server):
    readings = []

    def read():
        readings.append((served(server, "MakeMove"), served(server, "CreateMatch")))

    read()
    plan = Plan(urls=(server.url,), matches=2, warmup=1, seconds=1)
    report = await run(plan, at_start=read, at_end=read)
    before, start, end = readings
    assert start[0] > before[0]
    assert abs(end[0] - start[0] - report.moves) <= plan.matches
    assert abs(end[1] - start[1] - report.matches_created) <= plan.matches


async def test_at_a_fixed_rate_a_stall_counts_against_every_move_that_it_delays(start_server):
    server = start_server()

    def stall():
        server.pause()
        asyncio.get_running_loop().call_later(1, server.resume)

    plan = Plan(urls=(server.url,), matches=1, rate=20, warmup=0, seconds=3)
    report = await run(plan, at_start=stall)
    assert abs(report.moves + report.moves_behind - plan.rate * report.seconds) <= 3
    # Only one call was under way in the stall, but a third of the moves were due in it.
    assert report.latency_ms["p90"] > 500


@pytest.mark.parametrize("rate", [0, 20])
async def test_a_stall_that_outlasts_the_window_is_counted(start_server, rate):
    server = start_server()
    plan = Plan(urls=(server.url,), game="chess", matches=2, rate=rate, warmup=0, seconds=1)
    report = await run(plan, at_start=server.pause, at_end=server.resume)
    assert report.moves == 0
    assert report.latency_ms["p50"] > 700


async def test_a_backlog_from_the_warm_up_is_not_made_up_in_the_window(start_server):
    server = start_server()

    def stall_the_warm_up(progress):
        if progress.stage == "warming up":
            server.pause()

    plan = Plan(urls=(server.url,), game="chess", matches=1, rate=20, warmup=1, seconds=1)
    report = await run(plan, on_progress=stall_the_warm_up, at_start=server.resume)
    assert 0 < report.moves <= plan.rate * report.seconds + 3


def test_a_rate_that_is_not_kept_fails_the_run(server):
    done = bench("--url", server.url, "--matches=2", "--seconds=1", "--warmup=0", "--rate=100000")
    assert done.returncode == 1
    assert re.search(r"errors +none\n(.*\n)*behind +[\d,]+ moves", done.stdout)


@pytest.mark.parametrize("transport", ["websocket", "websocket-json", "rest"])
async def test_lost_connections_are_counted_and_leave_no_match_behind(server, tenant, transport):
    async with proxy_to(server) as proxy:
        plan = Plan(urls=(proxy.url,), transport=transport, app=tenant.app, **SHORT)
        report = await run(
            plan,
            at_start=lambda: setattr(proxy, "rate", 0.1),
            at_end=lambda: setattr(proxy, "rate", 0),
        )
    assert report.errors["CONNECTION_LOST"] > 0
    assert (report.unfinished_matches, unfinished(tenant)) == (0, [])


async def test_rate_limits_are_counted_and_short_tokens_are_renewed(start_server):
    server = start_server(rate_limits="on", player_limit="10/1s", access_token_seconds=4)
    report = await run(Plan(urls=(server.url,), matches=1, warmup=0, seconds=5))
    assert list(report.errors) == ["RATE_LIMITED"]
    assert served(server, "RefreshSession") >= 2


async def test_matches_that_cannot_be_ended_are_reported(start_server):
    server = start_server()
    plan = Plan(urls=(server.url,), game="chess", rate=10, **SHORT)
    assert (await run(plan, at_end=server.kill)).unfinished_matches == 3


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_ends_its_matches(server, tenant, stop):
    words = f"--url {server.url} --app {tenant.app} --game chess --matches 2 --rate 9 --seconds 60"
    with subprocess.Popen([*BENCH, *words.split()]) as process:
        try:
            eventually(lambda: len(unfinished(tenant)) == 2)
        finally:
            process.send_signal(stop)
    assert (process.returncode, unfinished(tenant)) == (128 + stop, [])


def test_the_plain_report_gives_the_rate_and_the_percentiles(server):
    done = bench("--url", server.url, "--matches=2", "--seconds=1", "--warmup=0")
    assert re.search(r"moves +[\d,.]+ a second.*\nlatency +p50 .* p99 ", done.stdout)
    assert "errors     none" in done.stdout


@pytest.mark.parametrize("transport", ["websocket", "grpc-play"])
def test_a_missing_server_or_app_is_named(server, transport):
    done = bench(f"--url=127.0.0.1:{free_port()}", "--transport", transport)
    assert done.returncode == 2
    assert "`boardhall serve`" in done.stderr
    url = server.grpc_address if "grpc" in transport else server.url
    done = bench("--url", url, "--transport", transport, "--app=nowhere")
    assert done.returncode == 2
    assert re.search("refused a guest: .*nowhere", done.stderr)


@pytest.mark.parametrize("transport", ["websocket", "rest"])
def test_a_port_that_serves_something_else_is_named(server, transport):
    done = bench(f"--url=127.0.0.1:{server.options['metrics_port']}", "--transport", transport)
    assert done.returncode == 2
    assert "no Boardhall server answers" in done.stderr


@pytest.mark.parametrize("transport", ["websocket", "rest", "grpc"])
def test_a_certificate_that_is_not_trusted_is_named(start_server, tmp_path, transport):
    both = make_certificate(tmp_path)
    server = start_server(tls_cert=both, tls_key=both)
    port = server.options["grpc_port" if transport == "grpc" else "http_port"]
    done = bench(f"--url=https://127.0.0.1:{port}", "--transport", transport, "--matches=1")
    assert done.returncode == 2
    assert "is not trusted" in done.stderr


@pytest.mark.parametrize(
    ("transport", "url", "port"),
    [
        ("grpc", "a", 50051),
        ("rest", "a", 8080),
        ("rest", "http://a", 80),
        ("grpc", "https://a", 443),
    ],
)
def test_a_url_without_a_port_gets_the_usual_one(transport, url, port):
    assert Plan(urls=(url,), transport=transport).addresses()[0].port == port


@pytest.mark.parametrize(
    ("wrong", "saying"),
    [
        ({"game": "go"}, "there is no game 'go'"),
        ({"variant": "huge"}, "variant:"),
        ({"game": "dominoes", "referee": True}, "referee:"),
        ({"transport": "pigeon"}, "transport:"),
        ({"matches": 0}, "matches:"),
        ({"seconds": float("inf")}, "seconds:"),
        ({"warmup": -1}, "warmup:"),
        ({"rate": float("nan")}, "rate:"),
        ({"urls": ("ftp://127.0.0.1",)}, "url:"),
        ({"urls": ("127.0.0.1:port",)}, "url:"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(wrong, saying):
    with pytest.raises(LoadError, match=saying):
        Plan(**wrong)


def test_percentiles_go_by_nearest_rank():
    seconds = array("f", [number / 1000 for number in range(1000, 0, -1)])
    assert percentiles(seconds) == {"p50": 500, "p90": 900, "p99": 990, "p99.9": 999, "max": 1000}
    assert percentiles(array("f")) == {}
