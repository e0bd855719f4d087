import pytest


@pytest.fixture(scope="module", autouse=True)
def _default_shards():
    """Failures are tested under default settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("BOARDHALL_SHARDS")
        yield
