"""Seats another program as a bot. docs/building/writing-a-bot.md specifies the protocol."""

import shlex
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

import msgspec

from rummy.errors import NotationError, PluginError, SetupError
from rummy.model.bots import Bot, Turn
from rummy.model.events import GameEnded, HandEnded, Revealed, to_json
from rummy.model.move import Move
from rummy.model.table import Voice
from rummy.play import guardian
from rummy.play.daemon_threads import in_a_daemon_thread
from rummy.text import clean_name

PROTOCOL = 1
MAX_ANSWER = 4096


class _Answer(msgspec.Struct):
    move: str
    # Any other key has always been ignored, whatever its type.
    name: object = None
    many_games: object = None
    results: object = None


# The programs that wait for another game, by their command and time limit.
_idle: dict[tuple[str, float], list["OutsideBot"]] = defaultdict(list)


def close_idle_programs() -> None:
    """End every program that is waiting for another game."""
    for waiting in list(_idle.values()):
        with suppress(IndexError):
            while True:
                waiting.pop().close()


class OutsideBot(Bot):
    """A program in one seat. `own_name` is the one that it gave, if any."""

    name = "exec"

    def __init__(self, command: str, timeout: float) -> None:
        try:
            self._arguments = split_command(command)
        except ValueError as error:
            raise SetupError(f"cannot read the command {command!r}: {error}") from error
        if not self._arguments:
            raise SetupError("exec: needs a command, as in exec:./my-bot")
        self._command = command
        self._timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._events_sent = 0
        self._game_number = 1
        self._plays_many = self._hears_results = False
        self.own_name = ""

    @classmethod
    def idle_or_new(cls, command: str, timeout: float) -> "OutsideBot":
        """A program with this command that waits for another game, or else one not yet started."""
        try:
            return _idle[command, timeout].pop()
        except IndexError:
            return cls(command, timeout)

    def rest(self) -> None:
        """After a game: wait for another if the program offered to, and otherwise end."""
        if self._plays_many and self._process and self._process.poll() is None:
            self._events_sent = 0
            self._game_number = self._game_number + 1
            _idle[self._command, self._timeout].append(self)
        else:
            self.close()

    @property
    def title(self) -> str:
        """The seat as it was typed, as in `exec:./my-bot`."""
        return f"exec:{self._command}"

    @property
    def program(self) -> str:
        """The file's name without its folder, as a name for the player."""
        files = [word for word in self._arguments if Path(word).suffix[1:].isalpha()]
        return Path((files or self._arguments)[0]).name

    def start(self) -> "subprocess.Popen[bytes]":
        """The program's process, which is started if it is not running."""
        if self._process is None:
            try:
                self._process = subprocess.Popen(
                    self._arguments,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                )
            except OSError as error:
                raise self._fault(f"cannot be started: {error.strerror}") from error
            guardian.guard(self._process.pid)
        return self._process

    def choose(self, turn: Turn) -> Move:
        """Send the position, and read the program's move within its time limit."""
        process = self.start()
        try:
            exchange = in_a_daemon_thread(partial(_exchange, process, self._request(turn)))
            line = exchange.result(self._timeout)
        except TimeoutError as error:
            raise self._fault(f"gave no answer within {self._timeout:g} seconds") from error
        if not line:
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            status = "" if process.returncode is None else f" with status {process.returncode}"
            raise self._fault(f"stopped{status} and gave no answer")
        try:
            answer = msgspec.json.decode(line, type=_Answer)
            move: Move = turn.game.parse_move(answer.move)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, NotationError) as error:
            text = line.decode(errors="replace").strip()
            raise self._fault(
                f'answered {text!r:.100}, not {{"move": "..."}} with a move ({error})'
            ) from error
        self._note_what_it_offers(answer)
        return move

    def _note_what_it_offers(self, answer: _Answer) -> None:
        if answer.many_games is True:
            self._plays_many = True
        if answer.results is True:
            self._hears_results = True
        if isinstance(answer.name, str):
            with suppress(SetupError):
                self.own_name = clean_name(answer.name)

    def hear_result(self, turn: Turn) -> None:
        """Tell a program that asked how the hand ended, unless it has been told."""
        news = turn.events[self._events_sent :]
        endings = [event for event in news if isinstance(event, HandEnded | GameEnded)]
        if endings and self._hears_results and self._process:
            told = self._request(
                turn, ended="game" if isinstance(endings[-1], GameEnded) else "hand"
            )
            with suppress(TimeoutError):
                in_a_daemon_thread(partial(_send, self._process, told)).result(self._timeout)

    def _request(self, turn: Turn, ended: str = "") -> bytes:
        game = turn.game
        rules = turn.game.rules
        table = game.describe(turn.view, Voice([f"p{n}" for n in range(1, rules.seats + 1)]))
        own = table.hand_of(turn.seat)
        zones = {zone.kind: zone.cards for zone in table.zones}
        request = {
            "protocol": PROTOCOL,
            "game": game.name,
            "variants": [variant.name for variant in rules.variants],
            "rules": rules.in_force(),
            "seats": rules.seats,
            "seat": turn.seat,
            "game_number": self._game_number,
            # A simulation deals from the same secret again, so that is not told.
            "events": [e for e in turn.events[self._events_sent :] if type(e) is not Revealed],
            "hand": own.cards if own else (),
            "pile": zones.get("pile") or zones.get("spread", ()),
            "stock_size": len(zones.get("stock", ())),
            "scores": table.scores[0].points if table.scores else (),
        }
        if game.game_file:
            request["file"] = game.game_file
        if ended:
            request["ended"] = ended
        else:
            request |= {"moves": list(map(str, turn.moves())), "random": turn.random.below(2**32)}
        self._events_sent = len(turn.events)
        return to_json(request) + b"\n"

    def close(self) -> None:
        """End the program's input, give it a moment to leave, and then end it and its children."""
        process = self._process
        self._process = None
        self._events_sent = 0
        self._game_number = 1
        self._plays_many = self._hears_results = False
        if process is None:
            return
        # In threads, since closing a pipe waits for whoever is stuck on it.
        in_a_daemon_thread(partial(_hang_up, process.stdin))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
        guardian.end_family(process.pid)
        process.wait()
        guardian.release(process.pid)
        in_a_daemon_thread(partial(_hang_up, process.stdout))

    def _fault(self, what: str) -> PluginError:
        return PluginError(f"the bot {self.title!r} {what}")


def split_command(command: str) -> list[str]:
    """Split as a shell would. On Windows a backslash is part of a path, and escapes nothing."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if sys.platform == "win32":
        words.escape = ""
        words.quotes = '"'
    return list(words)


def _exchange(process: "subprocess.Popen[bytes]", request: bytes) -> bytes:
    assert process.stdout is not None
    _send(process, request)
    return process.stdout.readline(MAX_ANSWER)


def _send(process: "subprocess.Popen[bytes]", line: bytes) -> None:
    assert process.stdin is not None
    with suppress(OSError):
        process.stdin.write(line)
        process.stdin.flush()


def _hang_up(pipe: IO[bytes] | None) -> None:
    assert pipe is not None
    with suppress(OSError):
        pipe.close()
