"""Reaching each kind of Redis: TLS, passwords, and URLs that name the wrong kind."""

import asyncio
import contextlib
import ssl

import pytest

from boardhall_server.errors import ConfigurationError, StoreUnavailableError
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.redis.connection import SignInRefusedError
from boardhall_server.storage.redis.url import parse_url
from boardhall_server.storage.storage import open_storage
from tests.api import play, start_match
from tests.failures.outages import moves_in, until
from tests.servers import eventually, free_port
from tests.topologies import (
    HOST,
    OPEN,
    Cluster,
    Member,
    Security,
    Sentinels,
    make_certificate,
    make_signed_certificate,
)

USER, PASSWORD = "boardhall", "p@ss/+?&word"
# As docs/failures.md gives them.
RIGHTS = ("~boardhall:*", "&boardhall:*", "+@all", "-@dangerous", "+info")


@pytest.fixture(scope="module")
def security(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    # Each TLS connection would load all the system's authorities, which no test here needs.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(make_certificate(tmp_path_factory.mktemp("unrelated"))))
        yield Security("for data", "for+sentinels@", make_certificate(folder))


@pytest.fixture(scope="module")
def urls(tmp_path_factory, security):
    """By kind of Redis, a function that makes its URL."""
    folder = tmp_path_factory.mktemp("secured")
    with (
        Member(folder / "alone", security) as alone,
        Cluster(folder / "cluster", security) as cluster,
        Sentinels(folder / "sentinels", security, quick_to_fail=False) as sentinels,
    ):
        for node in (alone, *cluster.nodes, *sentinels.nodes):
            node.command("ACL", "SETUSER", USER, "on", f">{PASSWORD}", *RIGHTS)
            node.command("ACL", "SETUSER", "mute", "on", f">{PASSWORD}", "~*", "+@all")
        signed = {"sentinel_password": security.sentinel_password}
        yield {
            "standalone": lambda mode="", **more: security.url(mode, [alone], **more),
            "cluster": lambda mode="cluster", **more: security.url(mode, cluster.nodes[:1], **more),
            "sentinel": lambda mode="sentinel", path="/boardhall", **more: security.url(
                mode, sentinels.sentinels[:1], path, **signed | more
            ),
        }


every_kind = pytest.mark.parametrize("kind", ["standalone", "cluster", "sentinel"])


async def reach(url, **settings):
    async with open_storage(StoreSettings(redis_url=url, **settings)) as storage:
        await storage.deployment.load()
        return storage.deployment.loaded


async def why_not(url, error=StoreUnavailableError):
    with pytest.raises(error) as caught:
        await reach(url)
    return getattr(caught.value, "cause", str(caught.value))


@every_kind
def test_a_match_is_played_and_watched_over_tls_as_a_limited_user(urls, start_server, kind):
    options = {"redis_url": urls[kind](user=USER, password=PASSWORD), "key_prefix": "boardhall:"}
    server, other = start_server(**options), start_server(**options, heartbeat_seconds=3600)
    match, players = start_match(server)
    with players[0].via(other).watch(match) as stream:
        play(match, players, "a1 b2")
        updates = until(stream, lambda update: update["match"]["turn"] == 2)
    assert [move for update in updates for move in moves_in(update["events"])] == ["a1", "b2"]


@every_kind
async def test_the_password_may_come_apart_from_the_url(urls, security, kind):
    assert await reach(urls[kind](password=""), redis_password=security.password)


@every_kind
@pytest.mark.parametrize(("password", "cause"), [("wrong", "WRONGPASS"), ("", "NOAUTH")])
async def test_a_wrong_password_is_named(urls, kind, password, cause):
    assert cause in await why_not(urls[kind](password=password), SignInRefusedError)


async def test_a_wrong_sentinel_password_is_named(urls):
    url = urls["sentinel"](sentinel_password="wrong")
    assert "WRONGPASS" in await why_not(url, SignInRefusedError)


@every_kind
async def test_a_user_without_channels_is_refused_before_any_commit(urls, kind):
    url = urls[kind](user="mute", password=PASSWORD)
    with pytest.raises(ConfigurationError, match="publish on the channels"):
        await reach(url)


@every_kind
async def test_a_certificate_from_another_authority_is_not_trusted(urls, tmp_path, kind):
    url = urls[kind](ca_file=make_certificate(tmp_path))
    assert "certificate verify failed" in await why_not(url)


async def test_a_certificate_must_name_the_host_or_the_given_server_name(tmp_path):
    security = Security(certificate=make_certificate(tmp_path, "DNS:redis.example"))
    with Cluster(tmp_path, security) as cluster:
        assert "mismatch" in await why_not(cluster.url)
        assert await reach(f"{cluster.url}&server_name=redis.example")


def be_strict_by_default(monkeypatch):
    """The default TLS context of Python 3.13, on any Python."""
    create = ssl.create_default_context

    def create_strict(*arguments, **options):
        context = create(*arguments, **options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
        return context

    monkeypatch.setattr(ssl, "create_default_context", create_strict)


async def test_a_plain_private_authority_is_trusted_where_checks_are_strict_by_default(
    tmp_path, monkeypatch
):
    authority, certificate = make_signed_certificate(tmp_path / "ours")
    other_authority, _ = make_signed_certificate(tmp_path / "theirs")
    security = Security(certificate=certificate)
    with Member(tmp_path / "alone", security) as alone:
        be_strict_by_default(monkeypatch)
        strict = ssl.create_default_context(cafile=authority)
        with pytest.raises(ssl.SSLCertVerificationError, match="key usage"):
            await asyncio.open_connection(HOST, alone.port, ssl=strict)

        url = security.url("", [alone], ca_file=authority)
        assert await reach(url)
        assert "mismatch" in await why_not(f"{url}&server_name=other.example")
        url = security.url("", [alone], ca_file=other_authority)
        assert "certificate verify failed" in await why_not(url)


async def test_a_cluster_that_calls_itself_localhost_is_verified_by_that_name(tmp_path):
    security = Security(certificate=make_certificate(tmp_path, "DNS:localhost"))
    directives = ["cluster-enabled yes", f"cluster-port {free_port()}"]
    directives += [
        "cluster-announce-hostname localhost",
        "cluster-preferred-endpoint-type hostname",
    ]
    with Member(tmp_path / "alone", security, directives) as alone:
        alone.command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        eventually(lambda: "state:ok" in str(alone.command("CLUSTER", "INFO")))
        assert await reach(security.url("cluster", [alone]).replace(HOST, "localhost"))


async def test_a_database_that_does_not_exist_is_named(urls):
    assert "DB index" in await why_not(urls["standalone"](path="/99"), SignInRefusedError)


async def test_a_server_that_quotes_the_password_does_not_get_it_logged(tmp_path):
    with Member(tmp_path / "alone", directives=['rename-command AUTH ""']) as alone:
        cause = await why_not(OPEN.url("", [alone], password="secret"))
    assert "unknown command" in cause
    assert "secret" not in cause


@pytest.mark.parametrize(
    ("kind", "wrong", "advice"),
    [
        ("cluster", {"mode": ""}, "use a redis+cluster:// URL"),
        ("sentinel", {"mode": "", "path": "", "password": "for+sentinels@"}, "redis+sentinel://"),
        ("standalone", {"mode": "cluster"}, "is no cluster"),
        (
            "standalone",
            {"mode": "sentinel", "path": "/boardhall", "sentinel_password": "for data"},
            "is no Sentinel",
        ),
    ],
)
async def test_a_url_of_the_wrong_kind_says_what_to_use(urls, kind, wrong, advice):
    assert advice in await why_not(urls[kind](**wrong), ConfigurationError)


def test_a_server_with_a_plain_url_to_a_cluster_stops_and_says_why(urls, start_server):
    with pytest.raises(AssertionError, match=r"use a redis\+cluster:// URL"):
        start_server(redis_url=urls["cluster"](mode=""))


async def test_an_unknown_master_is_named(urls):
    assert "knows no master other" in await why_not(urls["sentinel"](path="/other"))


@pytest.mark.parametrize(
    ("greeting", "cause"),
    [(b"HTTP/1.1 400\r\n", "not Redis"), (b"-ERR max number of clients\r\n", "max number")],
)
async def test_a_server_that_turns_us_away_is_quoted(greeting, cause):
    async def greet(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            writer.write(greeting)
            await reader.read()

    async with await asyncio.start_server(greet, HOST, 0) as server:
        assert cause in await why_not(f"redis://{HOST}:{server.sockets[0].getsockname()[1]}")


def test_an_at_sign_or_a_plus_in_a_parameter_is_only_text():
    url = parse_url("redis+sentinel://a:1/main?sentinel_password=p@s+s")
    assert (url.seeds, url.seed_options["password"]) == ((("a", 1),), "p@s+s")


@pytest.mark.parametrize(
    ("text", "advice"),
    [("redis://a?ca_file=ca.pem", "needs TLS"), ("redis://user:123?x@a", "write ? as %3F")],
)
def test_a_url_is_not_read_as_less_than_it_says(text, advice):
    with pytest.raises(ConfigurationError) as caught:
        parse_url(text)
    assert advice in str(caught.value)
