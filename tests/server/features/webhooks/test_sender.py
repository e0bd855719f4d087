import ssl

import httpcore
import pytest

from boardhall_server.features.apps.record_pb2 import AppRecord, SecretRecord
from boardhall_server.features.webhooks.guard import Resolver
from boardhall_server.features.webhooks.sender import Sender
from boardhall_server.settings import Settings
from tests.server.features.apps.certificates import self_signed
from tests.server.features.webhooks.receiver import Receiver


@pytest.mark.parametrize(("host", "saying"), [("localhost", ""), ("other.example", "certificate")])
async def test_https_receiver_must_prove_the_name_in_the_url(tmp_path, monkeypatch, host, saying):
    certificate, key = self_signed(tmp_path, host)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    sender = Sender(Settings(private_webhooks="on"), Resolver(), httpcore.AnyIOBackend())
    with Receiver(tls=tls) as receiver:
        url, secret = f"https://localhost:{receiver.port}", SecretRecord(value=b"k" * 32)
        error = await sender.send(AppRecord(webhook_url=url, webhook_secrets=[secret]), "e", b"{}")
        await sender.close()
    assert saying in error
    assert (bool(error), len(receiver.attempts)) == ((True, 0) if saying else (False, 1))


@pytest.mark.parametrize("target", ["/in;token=a?b=c;d", "/in/%2F?"])
async def test_url_is_requested_as_it_was_given(target):
    sender = Sender(Settings(private_webhooks="on"), Resolver(), httpcore.AnyIOBackend())
    with Receiver() as receiver:
        url, secret = receiver.url + target + "#part", SecretRecord(value=b"k" * 32)
        await sender.send(AppRecord(webhook_url=url, webhook_secrets=[secret]), "e", b"{}")
        await sender.close()
    assert [attempt.path for attempt in receiver.attempts] == [target.removesuffix("?")]
