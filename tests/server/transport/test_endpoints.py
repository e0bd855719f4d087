import pytest

from boardhall_server.runtime.rpc import Access, rpc
from boardhall_server.transport.endpoints import SERVICES, BindingError, bind

EVERY_RPC = [f"{service.name}.{method.name}" for service in SERVICES for method in service.methods]


def serving(name):
    class Service:
        @rpc(name, Access.ANYONE)
        async def any_name_will_do(self, request, caller):
            return name

    return Service()


async def test_a_handler_is_bound_by_its_service_and_method():
    endpoints = bind(map(serving, reversed(EVERY_RPC)))
    assert [await endpoint.handler(None, None) for endpoint in endpoints] == EVERY_RPC


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([name for name in EVERY_RPC if name != "MatchService.Resign"], "no handler serves Match"),
        ([*EVERY_RPC, "MatchService.Resign"], "MatchService.Resign has two handlers"),
        ([*EVERY_RPC, "PlayerService.Resign"], "PlayerService.Resign, which no proto declares"),
    ],
)
def test_a_missing_doubled_or_unknown_handler_stops_the_start(names, message):
    with pytest.raises(BindingError, match=message):
        bind(map(serving, names))
