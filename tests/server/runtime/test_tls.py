import ssl

import httpx
import pytest

from boardhall_cli.loadtest import rest
from boardhall_server.runtime.guard import context_for_apps
from tests.clients.test_tls import folder, strict_by_default  # noqa: F401
from tests.server.features.webhooks.receiver import Receiver

MAKERS = {
    "webhooks and OpenID Connect": context_for_apps.__wrapped__,
    "load generator": rest._tls_context.__wrapped__,
}


@pytest.mark.parametrize("user", MAKERS)
def test_a_plain_private_authority_is_trusted_and_no_other(folder, monkeypatch, user):  # noqa: F811
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "server.pem", folder / "server.key")

    def post(trusted):
        monkeypatch.setenv("SSL_CERT_FILE", str(folder / trusted))
        return httpx.post(url, verify=MAKERS[user](), trust_env=False)

    with Receiver(tls=tls) as receiver:
        url = f"https://127.0.0.1:{receiver.port}"
        assert post("ours.pem").is_success
        with pytest.raises(httpx.ConnectError, match="local issuer"):
            post("other.pem")
