import os
import signal
import stat

import redis

from tests.api import guest, once_available, play, start_match
from tests.server.app.test_process import failure_to_start
from tests.servers import Server


def test_after_kill_9_every_acknowledged_move_is_there_and_tokens_work(tmp_path):
    with Server(tmp_path) as server:
        match, players = start_match(server, "chess")
        match = play(match, players, "e4 e5 Nf3")
        server.kill()
        server.start()
        assert players[0].match(match)["position"] == match["position"]
        assert players[1].move(match, "Nc6")["turn"] == 4
        refreshed = players[0].post(
            "sessions:refresh", refreshToken=players[0].session["refreshToken"]
        )
        assert refreshed["player"]["id"] == players[0].id


def test_the_store_is_private_synced_locked_and_restarted_if_it_dies(tmp_path):
    folder = tmp_path / "d"
    with Server(tmp_path, data_dir=folder) as server:
        match, players = start_match(server)
        play(match, players, "a1")
        assert "another Boardhall is using" in failure_to_start(tmp_path, data_dir=folder)
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        with redis.Redis(unix_socket_path=str(folder / "store.sock")) as store:
            assert store.config_get("port", "appendfsync") == {"port": "0", "appendfsync": "always"}
            os.kill(store.info()["process_id"], signal.SIGKILL)
        assert once_available(lambda: players[1].move(match, "b2", requestId="r"))["turn"] == 2
        assert server.stop() == 0
    assert not (folder / "store.sock").exists()


def test_with_no_redis_on_the_path_the_bundled_one_serves_from_any_folder(tmp_path):
    folder = tmp_path / ("a long name with spaces " * 5).strip()
    with Server(tmp_path, env=os.environ | {"PATH": str(tmp_path)}, data_dir=folder) as server:
        assert guest(server).id
