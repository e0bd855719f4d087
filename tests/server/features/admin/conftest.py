import pytest

from tests.server.features.apps.tenants import Operator, Tenant


@pytest.fixture(scope="module")
def operator(server):
    return Operator(server)


@pytest.fixture(scope="module")
def tenant(server):
    return Tenant(server, "--origin", "https://game.example")
