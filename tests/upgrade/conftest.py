import pytest

from tests.upgrade.release import Sdk


@pytest.fixture(scope="module")
def sdk():
    with Sdk() as running:
        yield running
