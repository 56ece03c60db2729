"""What an audit finds."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct, field

from rummy.display.narration import absence_in_words
from rummy.model.events import Dealt, HandEnded, Stated
from rummy.model.notes import in_words
from rummy.model.table import Voice
from rummy.play.match import Match
from rummy.records.record import Record
from rummy.text import in_ranges

CHECKS = ("chain", "rules", "deals", "bots")
_POSSIBLE = "all that is written is possible"


class Problem(Struct, frozen=True):
    """The first fault. `check` is the one of the four that failed, or `input` if unreadable.

    It is `plugin` if the game's own code crashed, which says nothing about the file.
    `move` is None for a fault in the deal or the stated points, and `hand` for one outside any.
    """

    check: str
    message: str
    hand: int | None = None
    move: int | None = None
    torn: bool = False

    def as_json(self) -> dict[str, object]:
        """Its check, hand, move and message, as `--json` prints them."""
        return {"check": self.check, "hand": self.hand, "move": self.move, "message": self.message}

    def __str__(self) -> str:
        place = [f"{key} {at}" for key, at in (("hand", self.hand), ("move", self.move)) if at]
        return f"{', '.join(place)}: {self.message}" if place else self.message


class Check(Struct, frozen=True):
    """How one of an audit's four checks came out, with the `detail` in words."""

    status: Literal["passed", "failed", "unchecked"]
    detail: str


class FaultError(Exception):
    """Carries the first problem out of an audit's loop."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Verdict(Struct):
    """What an audit found: the first `problem`, if there is one, and how each check came out.

    `record`, `hands` and `totals` cover the game as far as it is valid. `notes` are remarks that
    are no fault, and `receipt` is that of a log which passed.
    """

    problem: Problem | None = None
    record: Record | None = None
    checks: dict[str, Check] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    hands: list[HandEnded] = field(default_factory=list)
    totals: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    finished: bool = False
    receipt: str | None = None

    @property
    def ok(self) -> bool:
        """Whether no problem was found. Some of the `checks` may still be unchecked."""
        return self.problem is None


def conclude(
    match: Match, record: Record, problem: Problem | None, checks: dict[str, Check]
) -> Verdict:
    """Sum up a match that was decided again, given the checks as they stand without a problem."""
    notes = _unchecked_hands(match)
    if any(isinstance(event, Stated) for event in match.events):
        checks["rules"] = Check("unchecked", f"{_POSSIBLE}, but some results are only as stated")
    elif notes:
        checks["rules"] = Check("passed", f"{_POSSIBLE}, and no score rests on an unseen card")
    if match.resigned:
        notes.append(f"p{match.resigned} resigned")
    notes += _absences(match)
    if fork := record.header.fork:
        notes.append(f"it is a practice game, from game {fork.game}, and so is unrated")
    notes += in_words(record.notes, record.header.names)
    if problem:
        for name, check in checks.items():
            if name == problem.check:
                checks[name] = Check("failed", str(problem))
            elif check.status == "passed" and name != "chain":
                checks[name] = Check("unchecked", "the audit stopped at the fault")
    return Verdict(
        problem=problem,
        record=record,
        checks=checks,
        notes=notes,
        hands=match.results,
        totals=match.totals,
        winners=match.ending.winners if match.ending else (),
        finished=match.ending is not None,
    )


def _absences(match: Match) -> list[str]:
    voice = Voice([f"p{seat}" for seat in range(1, match.game.rules.seats + 1)])
    notes = [absence_in_words(absence, voice).removesuffix(".") for absence in match.absences]
    if any(absence.by not in absence.seats for absence in match.absences):
        notes.append("moves have no times, so only the host knows that the time was really up")
    return notes


def _unchecked_hands(match: Match) -> list[str]:
    hands: dict[str, list[int]] = defaultdict(list)
    number = 0
    is_blank = False
    for event in match.events:
        if isinstance(event, Dealt):
            number = number + 1
            is_blank = event.is_blank
            if is_blank:
                hands["only the score is known, and it is taken as stated"].append(number)
            elif event.unseen:
                seats = " and ".join(f"p{seat}" for seat in event.unseen.seats)
                hands[f"some cards of {seats} were not seen"].append(number)
        elif isinstance(event, Stated) and not is_blank:
            hands["the score rests on unseen cards, so it is taken as stated"].append(number)
            if event.later:
                hands["the last moves turn on unseen cards, and were not checked"].append(number)
    return [
        f"in hand{'s' if len(numbers) > 1 else ''} {in_ranges(numbers)}, {note}"
        for note, numbers in hands.items()
    ]
