import asyncio
import contextlib
import ssl
import time
import types
from datetime import UTC, datetime
from functools import partial
from types import SimpleNamespace

import httpcore
import pytest

from boardhall_server.features.apps.record_pb2 import AppRecord, SecretRecord
from boardhall_server.features.webhooks import sender as sending
from boardhall_server.features.webhooks.model import read_retry_after
from boardhall_server.features.webhooks.sender import Sender
from boardhall_server.runtime.guard import Resolver, context_for_apps
from boardhall_server.settings import Settings
from tests.server.features.apps.certificates import self_signed
from tests.server.features.webhooks.receiver import Receiver
from tests.servers import free_port


@pytest.mark.parametrize(("host", "saying"), [("localhost", ""), ("other.example", "certificate")])
async def test_https_receiver_must_prove_the_name_in_the_url(tmp_path, monkeypatch, host, saying):
    certificate, key = self_signed(tmp_path, host)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr(sending, "context_for_apps", context_for_apps.__wrapped__)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    sender = Sender(Settings(private_webhooks="on"), Resolver(), httpcore.AnyIOBackend())
    with Receiver(tls=tls) as receiver:
        url, secret = f"https://localhost:{receiver.port}", SecretRecord(value=b"k" * 32)
        error = await sender.send(AppRecord(webhook_url=url, webhook_secrets=[secret]), "e", b"{}")
        await sender.close()
    assert saying in (error.cause if error else "")
    assert (bool(error), len(receiver.attempts)) == ((True, 0) if saying else (False, 1))


@pytest.mark.parametrize("target", ["/in;token=a?b=c;d", "/in/%2F?"])
async def test_url_is_requested_as_it_was_given(target):
    sender = Sender(Settings(private_webhooks="on"), Resolver(), httpcore.AnyIOBackend())
    with Receiver() as receiver:
        url, secret = receiver.url + target + "#part", SecretRecord(value=b"k" * 32)
        await sender.send(AppRecord(webhook_url=url, webhook_secrets=[secret]), "e", b"{}")
        await sender.close()
    assert [attempt.path for attempt in receiver.attempts] == [target.removesuffix("?")]


@pytest.fixture
async def lasting():
    """A sender, and an app whose receiver keeps its connections open."""
    opened, closed = [], asyncio.Queue()

    async def receive(reader, writer):
        opened.append(writer)
        with contextlib.closing(writer), contextlib.suppress(EOFError, ConnectionError):
            while await reader.readuntil(b"\r\n\r\n{}"):
                writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        closed.put_nowait(writer)

    sender = Sender(Settings(private_webhooks="on"), Resolver(), httpcore.AnyIOBackend())
    async with await asyncio.start_server(receive, "127.0.0.1", port := free_port()):
        secret = SecretRecord(value=b"k" * 32)
        app = AppRecord(webhook_url=f"http://127.0.0.1:{port}", webhook_secrets=[secret])
        send = partial(sender.send, app, "e", b"{}")
        yield SimpleNamespace(sender=sender, send=send, opened=opened, closed=closed)
        await sender.close()


async def test_connections_are_used_again_and_closed_when_idle(lasting, monkeypatch):
    for at_once in (3, 3, 1):
        assert await asyncio.gather(*(lasting.send() for _ in range(at_once))) == [None] * at_once
        await lasting.sender.close_unused()
    assert len(lasting.opened) == 3
    monkeypatch.setattr(sending, "monotonic", lambda: time.monotonic() + 5)
    await lasting.sender.close_unused()
    assert {await lasting.closed.get() for _ in range(3)} == set(lasting.opened)


@types.coroutine
def interrupted(work, step):
    """Runs `work`, but cancels it as it resumes from this wait."""
    with contextlib.suppress(StopIteration, asyncio.CancelledError):
        for _ in range(step):
            yield work.send(None)
        yield work.throw(asyncio.CancelledError)
        yield from work.__await__()


async def test_an_attempt_that_is_interrupted_at_any_step_leaves_no_connection_busy(lasting):
    for step in range(1, 20):
        assert await lasting.send() is None
        await interrupted(lasting.send(), step)
        kept = [each for idle in lasting.sender._idle[""] for each in idle.pool.connections]
        assert all(each.is_idle() or each.is_closed() for each in kept), step


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        ("9" * 5000, 86400),
        ("Sun, 06 Nov 1994 08:50:30 GMT", 90),
        ("Sunday, 06-Nov-94 08:50:30 GMT", 90),
        ("Sun Nov  6 08:50:30 1994", 90),
        ("Sun, 06 Nov 1994 08:00:00 GMT", 0),
        *[(nonsense, 0) for nonsense in ("", "-5", "soon", "nan", "1, 2", f"1 Nov {10**30} 1:1")],
    ],
    ids=lambda value: str(value)[:30],
)
def test_retry_after_is_a_number_or_a_date_and_at_most_a_day(value, seconds):
    assert read_retry_after(value, datetime(1994, 11, 6, 8, 49, tzinfo=UTC)) == seconds
