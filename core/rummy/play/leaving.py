"""The steps by which a player leaves a game, or is done without."""

from collections.abc import Collection, Iterable

from rummy.errors import IllegalMoveError, blame
from rummy.model.abilities.presenter import Presenter
from rummy.model.events import Absence, GameEnded, Resigned
from rummy.play.match import Match
from rummy.play.placing import best_placed
from rummy.play.steps import Step


def resignation(match: Match, seat: int) -> Step:
    """The game goes to the best placed of the seat's opponents, with the score as it stands."""
    _require_a_game(match)
    if seat not in _seats(match):
        raise IllegalMoveError(f"there is no seat {seat} to resign")
    return Step(match.with_secret([Resigned(seat), _lost_by(match, [seat])]))


def goes_on_without(match: Match, seat: int, people: Collection[int]) -> bool:
    """Whether two sides would be left to play for the game, with a person on one of them."""
    staying = set(_seats(match)) - {seat, *match.retired, *match.out}
    sides = {frozenset(_with_partners(match, [each])) for each in staying}
    return len(sides) > 1 and not staying.isdisjoint(people)


def absence_step(match: Match, absence: Absence, people: Collection[int]) -> Step:
    """What follows from an absence, or an `IllegalMoveError`. It cannot know if time was up."""
    _require_a_game(match)
    if not absence.seats or not {absence.by, *absence.seats} <= set(people):
        raise IllegalMoveError("only a person can leave the table, or be waited for")
    if (absence.bot is not None) != (absence.what in ("stand-in", "retire")):
        raise IllegalMoveError("a bot is named where it takes a seat, and nowhere else")
    if absence.by in match.retired:
        raise IllegalMoveError("you have resigned this game")
    if absence.what in ("return", "retire"):
        _require_leave_of_ones_own(match, absence, people)
        return Step([absence])
    _require_waiting(match, absence)
    if absence.what == "stand-in":
        return Step([absence])
    if absence.what == "call-off":
        return Step(match.with_secret([absence, GameEnded(_totals(match), ())]))
    if absence.by in _with_partners(match, absence.seats):
        raise IllegalMoveError("you cannot claim the game while it waits for your partner")
    return Step(match.with_secret([absence, _lost_by(match, absence.seats)]))


def _require_a_game(match: Match) -> None:
    if match.ending or not match.hand:
        raise match.not_in_play()


def _require_leave_of_ones_own(match: Match, absence: Absence, people: Collection[int]) -> None:
    if absence.seats != (absence.by,):
        raise IllegalMoveError("a player resigns or comes back only for themselves")
    if absence.what == "return" and absence.by not in match.stand_ins:
        raise IllegalMoveError("no bot has your seat")
    if absence.what == "retire" and not goes_on_without(match, absence.by, people):
        raise IllegalMoveError("too few would be left to play on")


def _require_waiting(match: Match, absence: Absence) -> None:
    """Between hands the game may wait for anyone."""
    if absence.by in (*absence.seats, *match.stand_ins, *match.out):
        raise IllegalMoveError("only a player who is at the table, and waiting, can do that")
    due = (match.claimants or [match.turn]) if match.turn else _seats(match)
    if not set(absence.seats) <= set(due) - match.stand_ins.keys():
        raise IllegalMoveError("the game is not waiting for that player")


def _lost_by(match: Match, seats: Iterable[int]) -> GameEnded:
    losers = {*_with_partners(match, seats), *match.retired}
    with blame(match.culprit):
        return best_placed(match.game, _totals(match), but=losers)


def _with_partners(match: Match, seats: Iterable[int]) -> set[int]:
    with blame(match.culprit):
        return {each for seat in seats for each in (seat, *match.game.partners_of(seat))}


def _totals(match: Match) -> tuple[int, ...]:
    with blame(match.culprit):
        return Presenter.of(match.game).score_sheet(match.public_events())[-1].totals


def _seats(match: Match) -> range:
    return range(1, match.game.rules.seats + 1)
