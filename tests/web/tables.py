"""Plays on `<boardhall-table>` as a person does, in a page that the server did not serve."""

import itertools
import threading
from contextlib import asynccontextmanager, contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

DESKTOP = {"viewport": {"width": 800, "height": 600}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
UPRIGHT, SIDEWAYS = PHONE["viewport"], {"width": 740, "height": 360}

# Seat 0 is to play 6-5, and seat 1 has a blot on seat 0's 18-point.
BLOT_ON_18 = "XGID=-b----E-C---eE---cad----B-:0:0:1:65:0:0:0:0:6"
# Two checkers each, on the 6-point. Seat 0 is to roll or double in a match to 2.
SHORT_RACE = "XGID=------B------------b------:0:0:1:00:0:0:0:2:10"
# Seat 0 leads 6-6. Seat 1 then has to draw the whole boneyard, for its last tile.
LONG_DRAW = (
    "hands=6-6,6-5,6-4,6-3,6-2,6-1,5-5/5-4,5-3,5-2,5-1,5-0,4-4,4-3 "
    "boneyard=4-2,4-1,4-0,3-3,3-2,3-1,3-0,2-2,2-1,2-0,1-1,1-0,0-0,6-0"
)

# What a player needs to see, but is cut off, covered or off the screen.
_OUT_OF_SIGHT = """({ shadowRoot }) => {
    const page = document.documentElement;
    const faults = page.scrollWidth > innerWidth || page.scrollHeight > innerHeight ? ["page"] : [];
    const vital = ".board, .seat, .clock, .badge, .status > *, .countdown, .notice, .offer p, "
        + ".button, .tool";
    for (const part of shadowRoot.querySelectorAll(vital)) {
        // A space at the end of a line can have a box of its own, too narrow to look into.
        const boxes = [...part.getClientRects()];
        const box = boxes.findLast(({ width }) => width > 8) ?? boxes.at(-1);
        if (!box?.width || !part.textContent) continue;
        const [left, right] = [box.left + 4, box.right - 4];
        const [top, bottom] = [box.top + 4, box.bottom - 4];
        const isSeen = ([x, y]) => part.contains(shadowRoot.elementFromPoint(x, y));
        const isBlock = part.clientWidth > 0 && !part.matches(".board");
        const isCut = isBlock && part.scrollWidth > part.clientWidth + 1;
        if (isCut || ![[left, top], [right, bottom]].every(isSeen))
            faults.push(`${part.className}: ${part.textContent.slice(0, 40)}`);
    }
    return faults;
}"""


class _HostPage(BaseHTTPRequestHandler):
    """The snippet in docs/table.md, under a policy that allows nothing else."""

    def do_GET(self):
        attributes = dict(parse_qsl(urlsplit(self.path).query))
        server = attributes.get("server", "")
        written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header(
            "Content-Security-Policy",
            f"default-src 'none'; script-src {server}; require-trusted-types-for 'script'; "
            f"connect-src {server} {server.replace('http', 'ws')}",
        )
        self.end_headers()
        self.wfile.write(
            f'<!doctype html><script type="module" src="{server}/sdk/table/index.js"></script>'
            f"<boardhall-table {written}></boardhall-table>".encode()
        )

    def log_message(self, *_):
        pass


@contextmanager
def _other_origin():
    with ThreadingHTTPServer(("127.0.0.1", 0), _HostPage) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://localhost:{site.server_port}"
        finally:
            site.shutdown()


class Table:
    """One person's browser."""

    def __init__(self, page, token, match_id):
        self.page = page
        self.token = token
        self.match_id = match_id
        self.element = page.locator("boardhall-table")
        self.status = page.get_by_role("status")
        self.log = page.get_by_role("log")
        self.sheet = page.get_by_role("table", name="Score sheet")
        self.alert = page.get_by_role("alert")
        self.sources = page.locator(".place.source")
        self.targets = page.locator(".place.target")

    def place(self, name):
        return self.page.locator(f'[data-place="{name}"]')

    def labelled(self, label):
        return self.page.get_by_label(label, exact=True)

    def seat(self, index):
        return self.page.locator(f'[data-seat="{index}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, *names):
        for name in names:
            await self.button(name).click()

    async def tap(self, *names):
        """Each place, once the table has marked it as playable."""
        for name in names:
            await self.place(name).and_(self.sources.or_(self.targets)).click()

    async def centre(self, name):
        box = await self.place(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def drag(self, source, target):
        await self.place(source).and_(self.sources).hover()
        await self.page.mouse.down()
        await self.page.mouse.move(*await self.centre(target), steps=3)
        await self.page.mouse.up()

    async def show(self, token, match_id):
        """Goes to another match, which is far cheaper than another page."""
        self.token, self.match_id = token, match_id
        await self.element.evaluate(
            """(table, [token, id]) => new Promise((resolve) => {
                const check = ({ detail }) => detail.id === id && resolve();
                table.addEventListener("boardhall-update", check);
                table.setAttribute("token", token);
                table.setAttribute("match-id", id);
            })""",
            [token, match_id],
        )

    async def out_of_sight(self):
        return await self.element.evaluate(_OUT_OF_SIGHT)

    async def match(self):
        return await self.element.evaluate("table => table.match")

    async def after_turn(self, turn):
        """The match, once the table shows it past this turn."""
        return await self.element.evaluate(
            """(table, turn) => new Promise((resolve) => {
                const check = () => table.match.turn > turn && resolve(table.match);
                table.addEventListener("boardhall-update", check);
                check();
            })""",
            turn,
        )


class Hall:
    """Makes players and matches over REST, and opens a browser context for each player."""

    def __init__(self, browser, http, origin):
        self.faults = []
        self._browser = browser
        self._http = http
        self._origin = origin

    async def call(self, token, path, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = await self._http.post(f"/v1/{path}", json=body, headers=headers)
        assert response.is_success, response.text
        return response.json()

    async def play(self, match_id, tokens, *moves):
        """The seats take turns, starting with the first token."""
        for token, move in zip(itertools.cycle(tokens), moves):
            match = await self.call(token, f"matches/{match_id}:move", move={"text": move})
        return match

    async def guest(self, name):
        return (await self.call("", "sessions:guest", displayName=name))["accessToken"]

    async def open(self, token, match_id, **device):
        context = await self._browser.new_context(**DESKTOP | device)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("console", self._note_policy_breach)
        server = str(self._http.base_url).rstrip("/")
        query = urlencode({"server": server, "token": token, "match-id": match_id})
        await page.goto(f"{self._origin}/?{query}")
        return Table(page, token, match_id)

    async def start(self, game, names=("Ingrid", "Mateo"), **settings):
        """A match's id, and its players' tokens in seat order."""
        tokens = [await self.guest(name) for name in names]
        match = await self.call(
            tokens[0], "matches", game=game, fixedSeats=True, seatCount=len(names), **settings
        )
        for token in tokens[1:]:
            await self.call(token, "matches:join", inviteCode=match["inviteCode"])
        return match["id"], tokens

    async def seat_two(self, game, **settings):
        """Seat 0 at a desktop and seat 1 on a phone."""
        match_id, (first, second) = await self.start(game, **settings)
        return await self.open(first, match_id), await self.open(second, match_id, **PHONE)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


@asynccontextmanager
async def open_hall(browser, server):
    """A script error, a dialog or a breach of the page's policy fails the test."""
    with _other_origin() as origin:
        options = {"timeout": 20, "trust_env": False, "verify": False}
        async with httpx.AsyncClient(base_url=server.url, **options) as http:
            hall = Hall(browser, http, origin)
            yield hall
    assert hall.faults == []
