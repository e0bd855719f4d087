"""gRPC keeps up on an event loop whose passes are long."""

import asyncio
import time

import grpc

from boardhall_server.runtime.tasks import Tasks
from boardhall_server.transport.grpc.wake_ups import drop_spare_wake_ups

CALLS = 300


async def test_a_burst_of_events_does_not_put_grpc_to_sleep():
    server, tasks, all_in = grpc.aio.server(), Tasks(), asyncio.Barrier(CALLS + 1)

    async def serve(_request, _context):
        await all_in.wait()
        return b"done"

    methods = {"Move": grpc.unary_unary_rpc_method_handler(serve)}
    server.add_registered_method_handlers("Test", methods)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    drop_spare_wake_ups(tasks)
    async with grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        calls = asyncio.gather(*(channel.unary_unary("/Test/Move")(b"") for _ in range(CALLS)))
        await all_in.wait()
        passes = 0
        while not calls.done():
            time.sleep(0.02)  # noqa: ASYNC251 - the replica's other work
            await asyncio.sleep(0)
            passes += 1
    await server.stop(0)
    await tasks.close()
    assert calls.result() == [b"done"] * CALLS
    assert passes < 150
