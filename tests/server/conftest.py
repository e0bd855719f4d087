import uuid

import pytest

from boardhall_server.settings import StoreSettings
from boardhall_server.storage.storage import open_storage


@pytest.fixture
async def storage(redis_url):
    """In this process, with keys of its own and no background work."""
    settings = StoreSettings(redis_url=redis_url, key_prefix=f"{uuid.uuid4().hex[:8]}:")
    async with open_storage(settings) as opened:
        yield opened
