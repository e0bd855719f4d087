import re

from tests.servers import eventually


def gauge(server, name):
    return float(re.search(rf"^{name} (\S+)", server.probe("/metrics").text, re.MULTILINE)[1])


def test_readiness_falls_when_redis_answers_but_refuses_writes(start_server, own_redis):
    server = start_server(redis_url=own_redis.url)
    assert gauge(server, "boardhall_ready") == 1
    own_redis.command("CONFIG", "SET", "min-replicas-to-write", 1)
    eventually(lambda: gauge(server, "boardhall_ready") == 0)
    own_redis.command("CONFIG", "SET", "min-replicas-to-write", 0)
    eventually(lambda: gauge(server, "boardhall_ready") == 1)


def test_the_memory_ratio_is_rediss_use_over_its_limit(start_server, own_redis):
    own_redis.command("SET", "ballast", bytes(20 * 2**20))
    own_redis.command("CONFIG", "SET", "maxmemory", 100 * 2**20)
    server = start_server(redis_url=own_redis.url)
    assert 0.2 < eventually(lambda: gauge(server, "boardhall_store_memory_ratio")) < 0.5
