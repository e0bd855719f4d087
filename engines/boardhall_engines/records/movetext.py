"""Reads tag pairs and movetext, the layout that PGN and PDN share. No rules are known here.

Reading takes time in proportion to the text. Comments, variations, move numbers and annotation
marks are passed over; what is left of each game is its tags and its main line.
"""

import re
from collections.abc import Iterator
from typing import Final

from boardhall_engines.records.model import RecordFault
from boardhall_engines.records.text import normalized

MOST_NESTING: Final = 200
_HIGHEST_SCORE: Final = 2

_TAG_OPENING: Final = r"""\[[^\S\n]*+(?P<name>\w++)[^\S\n]*+["“”„']"""
_TAG_LINE: Final = re.compile(rf"\n[^\S\n]*+{_TAG_OPENING}")
_ESCAPED_VALUE: Final = re.compile(r'((?:[^"\\\n]|\\.)*+)"[^\S\n]*+\]')
# Not every program escapes a quote, or closes one.
_LOOSE_VALUE: Final = re.compile(r"""(.*?)(?:["“”'] ?\]|["\]]? ?$)""", re.MULTILINE)
_ESCAPE: Final = re.compile(r'\\(["\\])')
_BLANK_LINE: Final = re.compile(r"\n[^\S\n]*+\n")
_REPLY_NUMBER: Final = re.compile(r"[0-9]++ ?(?:\.\s*+)?(?:\.\.|…)")
_DIGIT: Final = re.compile(r"\d")


class Dialect:
    """What a format's moves and results look like, as regular expressions without named groups.

    A result is tried before a move, and neither matches if a letter or digit follows, so `1-1`
    is a result while `1-10` and `10-1` are moves. A move may hold spaces (`1- 6`), but no line
    end. `fragment` is a move with no digit, such as `ed`: in prose it would be a word, so it counts
    only where it stands alone. All patterns must match or fail in bounded time.
    """

    def __init__(self, move: str, result: str, fragment: str) -> None:
        self.fragment: Final = re.compile(rf"(?:{fragment})[+#!?.]*")
        self.token: Final = re.compile(
            r"\s*+(?:"
            rf"(?P<result>{result})(?!\w|[-:/]\w)"
            rf"|(?P<move>{move})(?!\w|[-:=]\w)"
            r"|(?P<number>[0-9]{1,5}[^\S\n]?[.…]++|[0-9]{1,3}(?![^\s{(]))"
            rf"|(?P<tag>{_TAG_OPENING})"
            r"|(?P<comment>\{)|(?P<open>\()|(?P<close>\))"
            r"|(?P<aside>;.*+|^%.*+|\[[^\[\]{}()\n]*+\]|\$[0-9]*+"
            r"|(?:T?N|e\.?p\.?|ch|mate|[Rr]esigns)(?![\w-])|\+--+|--+\+"
            r"|(?!<>)[-+#!?=/.,…±∓⩲⩱∞‼⁇⁈⁉□→↑⇆⨀∆†‡~<>\[\]}])"
            r"|(?P<word>[^\s{}()\[\];$]++))",
            re.MULTILINE,
        )


class WrittenMove:
    """A move of the main line as the file has it. It need not fit the dialect's pattern."""

    def __init__(self, text: str, line: int, number: int, is_reply: bool) -> None:
        self.text: Final = text
        self.line: Final = line
        self.number: Final = number
        """The 5 of a `5.` in front of it. It is 0 without one, and after `5...`."""
        self.is_reply: Final = is_reply
        """Whether it is numbered as the second player's: `5... e5`."""


class WrittenGame:
    """One game of a file, not yet checked against any rules. Lines count from 1."""

    def __init__(self, line: int) -> None:
        self.line: Final = line
        self.tags: Final[dict[str, str]] = {}
        self.moves: Final[list[WrittenMove]] = []
        self.result = ""
        """The token that ends the movetext, if there is one."""
        self.fault: RecordFault | None = None
        """A flaw in the layout. It comes after all of `moves`, so a bad move goes before it."""
        self._names: Final[dict[str, str]] = {}
        self._lines: Final[dict[str, int]] = {}

    def tag(self, name: str) -> str:
        """The value of a tag whose name is in any letter case, trimmed; empty if it is absent."""
        return self.tags.get(self._names.get(name.lower(), name), "").strip()

    def line_of(self, name: str) -> int:
        """Where a tag stands, or else where the game begins."""
        return self._lines.get(name.lower(), self.line)

    def add_tag(self, name: str, value: str, line: int) -> None:
        self.tags[name] = value
        self._names[name.lower()] = name
        self._lines[name.lower()] = line


def split_games(text: str, dialect: Dialect) -> Iterator[WrittenGame]:
    """Each game in turn. Text that holds none gives one empty game with a fault that says so."""
    splitter = _Splitter(normalized(text), dialect)
    game = splitter.next_game()
    if game is None:
        game = WrittenGame(1)
        game.fault = RecordFault(1, "", "MALFORMED_RECORD", "the text has no tags and no moves")
    while game is not None:
        yield game
        game = splitter.next_game()


class _MainLine:
    """Tells a game's moves from the prose after them. What may be a mistyped move is kept as a
    move, so that it is refused and the game is not cut short in silence.
    """

    def __init__(self, game: WrittenGame) -> None:
        self._moves: Final = game.moves
        self._number = 0
        """The latest move number."""
        self._is_numbered = False
        self._is_reply = False
        self._remark: WrittenMove | None = None
        """The first word since the last move. It is prose, as in "White wins", if play ends."""
        self._remark_is_one_word = False

    def add(self, kind: str, text: str, line: int, is_reply: bool) -> None:
        if kind == "number" and not self._is_square(text):
            number = int(text.rstrip(".…").strip())
            if self._remark_is_one_word and number == self._number + 1:
                self._keep_remark()
            self._number, self._is_numbered, self._is_reply = number, True, is_reply
        # N marks a novelty after a move, but `2. N f3` is no pawn move.
        elif kind != "aside" or (self._is_numbered and text == "N"):
            number = self._number if self._is_numbered and not self._is_reply else 0
            self._add_word(WrittenMove(text, line, number, self._is_reply), kind == "move")
            self._is_numbered = self._is_reply = False

    def finish(self, fragment: re.Pattern[str]) -> None:
        if self._remark and self._remark_is_one_word and fragment.fullmatch(self._remark.text):
            self._keep_remark()

    def _is_square(self, number: str) -> bool:
        """As in `2. 28 19`, where the dash is missing. `2 0` can be a result."""
        return self._is_numbered and number.isdigit() and int(number) > _HIGHEST_SCORE

    def _add_word(self, word: WrittenMove, is_move: bool) -> None:
        if is_move or (self._remark is None and (self._is_numbered or _DIGIT.search(word.text))):
            self._keep_remark()
            self._moves.append(word)
        else:
            self._remark_is_one_word = self._remark is None
            self._remark = self._remark or word

    def _keep_remark(self) -> None:
        if self._remark is not None:
            self._moves.append(self._remark)
        self._remark, self._remark_is_one_word = None, False


class _Splitter:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self._text: Final = text
        self._token: Final = dialect.token
        self._fragment: Final = dialect.fragment
        self._at = 0
        self._counted_to = 0
        self._line = 1
        self._next_brace = -1
        """Where the next `}` is, kept so that a run of unclosed comments looks for it once."""

    def next_game(self) -> WrittenGame | None:
        if not self._find_game():
            return None
        game = WrittenGame(self._line_at(self._at))
        self._read_tags(game)
        main_line = _MainLine(game)
        self._read_movetext(game, main_line)
        main_line.finish(self._fragment)
        # Some scores look like moves: 0-0 for a double forfeit in chess, 12-8 in draughts.
        if not game.result and game.moves and game.moves[-1].text == game.tag("Result"):
            game.result = game.moves.pop().text
        return game

    def _peek(self) -> re.Match[str] | None:
        return self._token.match(self._text, self._at)

    def _line_at(self, offset: int) -> int:
        """Offsets must be asked for in rising order."""
        self._line += self._text.count("\n", self._counted_to, offset)
        self._counted_to = offset
        return self._line

    def _find_game(self) -> bool:
        """Pass over what stands between games: titles, prose, and notes on the last result."""
        depth = 0
        while token := self._peek():
            kind = token.lastgroup or ""
            start = token.start(kind)
            if kind == "tag" or (
                depth == 0 and kind in ("move", "number") and self._is_play(start)
            ):
                self._at = start
                return True
            self._at = token.end()
            if kind == "comment":
                self._skip_comment()
            elif kind == "open":
                depth += 1
            elif kind == "close":
                depth = max(0, depth - 1)
            elif depth == 0 and kind in ("word", "move", "number"):
                self._skip_prose()
        return False

    def _is_play(self, start: int) -> bool:
        """Whether a line opens like movetext, not like a title with a number or a square in it."""
        kinds = ""
        at = start
        while len(kinds) < 3 and (token := self._token.match(self._text, at)):
            kind = token.lastgroup or ""
            if kind in ("tag", "comment", "open") or (kinds and _BLANK_LINE.match(self._text, at)):
                break
            if kind == "word" and kinds == "n" and self._text.startswith("1.", start):
                return _DIGIT.search(token.group(kind)) is not None
            if kind != "aside":
                kinds += kind[0]
            at = token.end()
        return kinds.startswith("nm") or (kinds.startswith("m") and "w" not in kinds)

    def _skip_prose(self) -> None:
        """To the end of the line, or to a tag on it."""
        while (token := self._peek()) and token.lastgroup != "tag":
            if self._text.find("\n", self._at, token.end()) >= 0:
                return
            self._at = token.end()

    def _read_tags(self, game: WrittenGame) -> None:
        commented = False
        while game.fault is None and (token := self._peek()):
            if token.lastgroup == "tag":
                name = token.group("name")
                apart = _BLANK_LINE.search(self._text, self._at, token.end()) is not None
                if (apart and commented) or (name in game.tags and (apart or name == "Event")):
                    return  # the next game's, after one that has no moves
                line = self._line_at(token.start("tag"))
                self._at = token.end()
                game.add_tag(name, self._read_value(), line)
                commented = False
            elif token.lastgroup == "comment":
                self._read_comment(game, token)
                commented = True
            elif token.lastgroup == "aside":
                self._at = token.end()
            else:
                return

    def _read_value(self) -> str:
        straight = self._text[self._at - 1] == '"'
        value = _ESCAPED_VALUE.match(self._text, self._at) if straight else None
        value = value or _LOOSE_VALUE.match(self._text, self._at)
        assert value is not None  # the loose pattern matches any line
        self._at = value.end()
        return _ESCAPE.sub(r"\1", value.group(1))

    def _read_movetext(self, game: WrittenGame, main_line: _MainLine) -> None:
        depth = 0
        opened_on = 0
        while (token := self._peek()) and token.lastgroup != "tag":
            kind = token.lastgroup or ""
            if kind == "number" and not depth and len(game.moves) > 1 and self._starts_anew(token):
                return
            self._at = token.end()
            if kind == "comment":
                self._read_comment(game, token)
            elif kind == "open":
                line = self._line_at(token.start(kind))
                opened_on = opened_on if depth else line
                depth += 1
                if depth > MOST_NESTING:
                    message = f"variations are nested more than {MOST_NESTING} deep"
                    _fail(game, line, "TOO_LARGE", message)
            elif kind == "close":
                depth = max(0, depth - 1)
            elif depth:
                continue
            elif kind == "result":
                game.result = token.group(kind)
                return
            elif game.fault is None:
                start = token.start(kind)
                is_reply = kind == "number" and _REPLY_NUMBER.match(self._text, start) is not None
                main_line.add(kind, token.group(kind), self._line_at(start), is_reply)
        if depth:
            _fail(game, opened_on, "MALFORMED_RECORD", "this variation has no closing )")

    def _starts_anew(self, number: re.Match[str]) -> bool:
        """Move 1 after a blank line is all that parts two games without tags or results."""
        return (
            number.group("number") == "1."
            and _BLANK_LINE.search(self._text, self._at, number.end()) is not None
            and self._is_play(number.start("number"))
        )

    def _read_comment(self, game: WrittenGame, opening: re.Match[str]) -> None:
        self._at = opening.end()
        if not self._skip_comment():
            line = self._line_at(opening.start("comment"))
            _fail(game, line, "MALFORMED_RECORD", "this comment has no closing }")

    def _skip_comment(self) -> bool:
        """False if it was never closed; reading then goes on at the next game's tags."""
        text = self._text
        if self._next_brace < self._at:
            found = text.find("}", self._at)
            self._next_brace = len(text) if found < 0 else found
        end = self._next_brace
        tag = _TAG_LINE.search(text, self._at, end)
        # A comment may quote a game's tags, but then no other comment opens inside it.
        if tag is not None and (end == len(text) or text.find("{", tag.end(), end) >= 0):
            self._at = tag.start()
            return False
        self._at = min(end + 1, len(text))
        return end < len(text)


def _fail(game: WrittenGame, line: int, reason: str, message: str) -> None:
    if game.fault is None:
        game.fault = RecordFault(line, "", reason, message)
