import asyncio
import socket

from boardhall_server.transport.http.coalescing import Coalescing, Flusher


async def test_a_write_that_fails_costs_only_its_own_socket():
    flusher, loop = Flusher(), asyncio.get_running_loop()
    (ours, theirs), (our_other, their_other) = socket.socketpair(), socket.socketpair()
    broken, healthy = [
        Coalescing((await loop.create_connection(asyncio.Protocol, sock=end))[0], flusher)
        for end in (ours, our_other)
    ]
    with theirs, their_other:
        their_other.settimeout(5)
        broken.write_eof()
        broken.write(b"after the end")
        healthy.write(b"one ")
        healthy.write(b"packet")
        await asyncio.sleep(0)
        assert their_other.recv(100) == b"one packet"
        assert broken.is_closing()
        healthy.close()
        await asyncio.sleep(0)
