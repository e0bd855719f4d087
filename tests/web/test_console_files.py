"""How the console is served."""


def test_the_console_takes_nothing_from_elsewhere_and_cannot_be_framed(server):
    headers = server.http.get("/console").headers
    policy = dict(each.split(" ", 1) for each in headers["Content-Security-Policy"].split("; "))
    assert {policy[name] for name in ("default-src", "frame-ancestors", "form-action")} == {
        "'none'"
    }
    assert {policy[f"{kind}-src"] for kind in ("script", "style", "connect")} == {"'self'"}
    assert policy["require-trusted-types-for"] == "'script'"
    assert headers["Cross-Origin-Opener-Policy"] == "same-origin"


def test_switching_the_console_off_leaves_the_lobby_and_the_api(start_server):
    http = start_server(console="off").http
    paths = ["/console", "/console/main.js", "/", "/lobby/main.js", "/v1/caller"]
    assert [http.get(path).status_code for path in paths] == [404, 404, 200, 200, 401]
