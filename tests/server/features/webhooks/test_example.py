import os
import subprocess
import sys
from pathlib import Path

from tests.server.features.apps.tenants import Tenant
from tests.servers import free_port

ROOT = Path(__file__).parents[4]


def test_example_backend_prints_what_the_guide_shows(start_server):
    server, port = start_server(private_webhooks="on", rate_limits="on"), free_port()
    tenant = Tenant(
        server, "--webhook-url", f"http://127.0.0.1:{port}/", "--webhook-type", "match.finished"
    )
    variables = {
        "BOARDHALL_URL": server.url,
        "PORT": str(port),
        "APP_KEY": tenant.token,
        "WEBHOOK_SECRET": tenant.webhook_secret,
        "no_proxy": "*",
    }
    done = subprocess.run(
        [sys.executable, ROOT / "examples/app_backend/backend.py"],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert "user-1 RESULT_WIN\n" in done.stdout
    assert done.stdout in (ROOT / "docs/apps.md").read_text()
