"""A session in line mode."""

from pathlib import Path

from rummy import (
    LibraryError,
    PluginError,
    Session,
    SetupError,
    Table,
    Voice,
    rulebook,
)
from rummy_cli.closing_lines import closing_lines
from rummy_cli.line import drawing
from rummy_cli.line.console import LEAVING, Console, card_in_words
from rummy_cli.skipping import skip_to_the_end

_TABLE_HELP = """\
hint              Get the coach's move. The log records that you asked.
teach             Be walked through this hand, with its rules and the coach's moves.
back              Take back your last move. The game goes on as a practice game.
moves             List the moves on offer.
table             Show the table again.
recap             Tell this hand so far.
rules             Show the rules in force.
resign            Give the game up. It counts as a loss.
quit, or q        Leave. Every move is already saved."""


class LineTable:
    """Conducts a session by printing the table and reading moves. `words` spells cards out."""

    def __init__(self, session: Session, words: bool, db: Path | None) -> None:
        self.session = session
        self.console = Console()
        if words:
            session.voice = Voice(session.names, card_in_words, ", ")
        self._is_shared = len(session.people) > 1
        # The seat whose secrets the screen may show. With several people it changes hands.
        self._viewer = session.people[0] if len(session.people) == 1 else None
        # For each person, the `seq` after their last move in this hand.
        self._last_moved: dict[int, int] = {}
        self._db = db
        self._taught_hand: int | None = None

    def run(self, ask_phrase: bool = False) -> None:
        """Play until the game ends or the player leaves, and then print the closing lines."""
        try:
            try:
                self._introduce(ask_phrase)
                self._play()
            finally:
                if self._is_shared and self._viewer and self.session.turn:
                    self.console.clear()
        except (EOFError, KeyboardInterrupt):
            self.console.say()
        except (PluginError, LibraryError) as error:
            raise type(error)(f"{error}\n{closing_lines(self.session, self._db)[-1]}") from error
        self._say(*closing_lines(self.session, self._db))

    def _say(self, *lines: str) -> None:
        for line in lines:
            self.console.say(line)

    def _introduce(self, ask_phrase: bool) -> None:
        record = self.session.record
        self._say(*record.heading, f"Commitment: {record.header.commitment}")
        while ask_phrase and (phrase := self.console.ask("A phrase to mix into the deals: ")):
            try:
                self.session.add_phrase(phrase)
                break
            except SetupError as error:
                self._say(f"That will not do: {error}.")
        if self.session.people:
            self._say("Type help for the moves, or quit to leave.")

    def _play(self) -> None:
        previous = None
        self._recap()
        while not self.session.finished:
            session = self.session  # Taking a move back puts another in its place.
            seq, hand, seat = session.seq, session.hand, session.turn
            if not session.awaited:
                session.advance()
            elif seat is None and session.may_skip(session.awaited[0]):
                self._pause("You are out. Press Enter, and the bots play to the end. ")
                skip_to_the_end(session)
            elif seat is None:
                self._pause("Press Enter for the next hand. ")
                if self._is_shared:
                    self._viewer = None
                self._last_moved.clear()
                session.ready(*session.awaited)
            else:
                self._hand_over(seat)
                self._take_move(seat, starts_turn=seat != previous)
                self._last_moved[seat] = session.seq
            previous = seat if session is self.session else None
            if session.hand > hand:
                self._say("")
            self._say(*session.story(self._viewer, seq))

    def _pause(self, prompt: str) -> None:
        if self.console.pause(prompt).lower() in LEAVING:
            raise EOFError

    def _recap(self) -> None:
        if self.session.hand:
            self._say("")
        self._say(*self.session.story(self._viewer))

    def _hand_over(self, seat: int) -> None:
        if seat == self._viewer:
            return
        if self.console.interactive and (self._viewer or self.session.hand > 1):
            self._viewer = None
            self.console.clear()
            self._say(*self.session.story(None, self._last_moved.get(seat)))
        name = self.session.voice.name(seat)
        self._pause(f"Pass to {name}, who presses Enter to see their cards. ")
        self._viewer = seat

    def _take_move(self, seat: int, starts_turn: bool) -> None:
        table = self.session.table(seat)
        self._draw(table, seat, starts_turn)
        self._teach(seat)
        while True:
            typed = self.console.ask_move(table)
            with self.console.explaining("Type help for the moves."):
                if typed.lower() == "back":
                    return self._take_back()
                if typed.lower() == "resign":
                    return self.session.retire(seat)
                if not self._answers_aside(typed.lower(), table, seat):
                    return self.session.play(seat, typed)

    def _take_back(self) -> None:
        self.session = self.session.take_back()
        self._say("", *self.session.record.heading)
        self._recap()

    def _draw(self, table: Table, seat: int, whole: bool) -> None:
        voice = self.session.voice
        if whole:
            self._say("", *drawing.surroundings(table, voice, seat))
        owner = f"{voice.name(seat)}'s" if self._is_shared else "Your"
        self._say(*drawing.holdings(table, voice, seat, owner))

    def _hint(self, seat: int, teach: bool = False) -> list[str]:
        try:
            hint = self.session.hint(seat, teach=teach)
        except SetupError as error:
            return [f"No hint: {error}."]
        return [*map(self.session.voice.move, hint.lesson), hint.text]

    def _teach(self, seat: int) -> None:
        if self._taught_hand == self.session.hand:
            self._say(*self._hint(seat, teach=True))

    def _answers_aside(self, typed: str, table: Table, seat: int) -> bool:
        """Answer a request such as `help`, and say whether that is what was typed."""
        match typed:
            case "help" | "h" | "?":
                self._say(self.session.game.move_help, _TABLE_HELP)
            case "hint":
                self._say(*self._hint(seat))
            case "teach":
                self._taught_hand = self.session.hand
                self._teach(seat)
            case "moves":
                self._say(*(f"{action.move}: {action.label}" for action in table.actions))
            case "rules":
                self._say(*rulebook(self.session.game))
            case "table":
                self._draw(table, seat, whole=True)
            case "recap":
                self._recap()
            case _:
                return False
        return True
