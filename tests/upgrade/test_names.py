import subprocess

from tests.upgrade import public_names
from tests.upgrade.release import release_program


def test_every_command_flag_and_python_sdk_name_of_the_release_still_exists():
    script = [release_program("python"), "-I", public_names.__file__]
    theirs = set(subprocess.check_output(script, text=True).splitlines())
    ours = {*public_names.command_names(public_names.the_command()), *public_names.sdk_names()}
    assert {"boardhall serve --redis-url", "Client.make_move(request_id=)"} <= theirs
    assert theirs - ours == set()
