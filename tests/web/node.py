"""Runs a piece of JavaScript against the web SDK, in Node."""

import json
import subprocess
from pathlib import Path

from tests.resources import program

WEB = Path(__file__).parents[2] / "clients/web"
_PRELUDE = Path(__file__).with_name("prelude.mjs")
# Optimising Node's own HTTP parser takes longer than most tests do.
_QUICKLY = ("--no-wasm-tier-up", "--no-wasm-dynamic-tiering", "--wasm-lazy-compilation")


def javascript(body, **given):
    """What `body` returns. It sees the prelude's names and `given`, and must leave nothing open."""
    source = f"""
        import {{ Boardhall }} from "{(WEB / "src/index.js").as_uri()}";
        import {{ all, eventually, failure, play, socketSpy, start, until }}
            from "{_PRELUDE.as_uri()}";
        const {{ {", ".join(given)} }} = {json.dumps(given)};
        console.log(JSON.stringify(await (async () => {{ {body} }})()));
    """
    command = [program("node"), "--experimental-websocket", "--input-type=module", *_QUICKLY]
    result = subprocess.run(
        command, input=source, capture_output=True, text=True, timeout=90, check=False
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
