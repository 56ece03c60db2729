"""The terminal, or the pipes that stand in for it."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rummy import HIDDEN, JOKER, Card, IllegalMoveError, NotationError, Table, printable
from rummy_cli.line import drawing

MAX_LINE = 1000
LEAVING = ("q", "quit", "exit")

_RANK_WORDS = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split()  # noqa: SIM905
_SUIT_WORDS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_RED_CARD = re.compile(r"\b[A2-9TJQK][dh]\b")
_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_SPOKEN_CARD = re.compile(
    r"\b(ace|jack|queen|king|10|[2-9]) of ([cdhs])(?:lub|iamond|eart|pade)s?\b", re.I
)


def card_in_words(card: Card) -> str:
    """A card as it is spoken, such as `queen of hearts`."""
    if card == JOKER:
        return "joker"
    if card == HIDDEN:
        return "a hidden card"
    return f"{_RANK_WORDS[card.rank - 1]} of {_SUIT_WORDS[card.suit]}"


def shorten_cards(text: str) -> str:
    """Read `queen of hearts` as `Qh`, so that what is heard can be typed."""

    def in_notation(found: re.Match[str]) -> str:
        rank, suit = found.groups()
        return f"{rank if rank == '10' else rank[0]}{suit}"

    return _SPOKEN_CARD.sub(in_notation, text)


def as_sentence(error: Exception) -> str:
    """An error's message with a full stop, unless it ends in a question."""
    message = str(error)
    return message if message.endswith("?") else f"{message}."


def _wrapped(line: str, width: int) -> str:
    # A command is left whole, so that it can be copied.
    if len(line) <= width or ": rummy " in line:
        return line
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)


class Console:
    """Says and asks, a line at a time. It is `interactive` if both ends are a terminal."""

    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._takes_escapes = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._coloured = self._takes_escapes and not os.environ.get("NO_COLOR")
        if self.interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() line editing)

    def say(self, text: str = "") -> None:
        """Print text. A terminal has it wrapped, with red cards in red."""
        text = printable(text)
        if self._takes_escapes:
            width = shutil.get_terminal_size().columns
            text = "\n".join(_wrapped(line, width) for line in text.split("\n"))
        print(_RED_CARD.sub("\x1b[31m\\g<0>\x1b[39m", text) if self._coloured else text)

    def ask(self, prompt: str) -> str:
        """A line of input; EOFError at the end of it."""
        if self.interactive:
            return input(printable(prompt)).strip()[:MAX_LINE]
        print(printable(prompt), end="", flush=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        typed = line.strip("\ufeff \t\r\n")[:MAX_LINE]
        self.say(typed)
        return typed

    def ask_move(self, table: Table) -> str:
        """What was typed, with keys and spoken cards in notation; EOFError for leaving."""
        while True:
            self.say(drawing.question(table))
            if (typed := self.ask("> ")).lower() in LEAVING:
                raise EOFError
            if typed:
                return drawing.keyed_moves(table).get(typed.lower(), shorten_cards(typed))

    @contextmanager
    def explaining(self, advice: str) -> Iterator[None]:
        """Tell the player why their answer was refused, and go on."""
        try:
            yield
        except NotationError as error:
            self.say(f"Not understood: {as_sentence(error)} {advice}")
        except IllegalMoveError as error:
            self.say(f"Not allowed: {as_sentence(error)}")

    def pause(self, prompt: str) -> str:
        """Wait for a line from a person, but read nothing from a pipe."""
        return self.ask(prompt) if self.interactive else ""

    def clear(self) -> None:
        """Wipe the screen and its scrollback, so that the next player sees no cards."""
        if self.interactive:
            print(_CLEAR_WITH_SCROLLBACK if self._takes_escapes else "\n" * 100, end="", flush=True)
