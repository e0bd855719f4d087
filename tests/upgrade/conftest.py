import pytest

from tests.upgrade.release import Sdk

pytest.register_assert_rewrite("tests.upgrade.watched")


@pytest.fixture(scope="module")
def sdk():
    with Sdk() as running:
        yield running
