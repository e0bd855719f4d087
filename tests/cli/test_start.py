import subprocess
import sys


def test_a_command_starts_without_the_client_for_requests_to_apps():
    code = "import sys, boardhall_cli.commands.main; sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
