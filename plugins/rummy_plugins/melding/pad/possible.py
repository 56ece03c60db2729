"""Whether the rules can give a stated score, and who must then have gone out."""

from collections.abc import Mapping, Sequence
from math import gcd
from typing import NoReturn

from rummy import IllegalMoveError
from rummy_plugins.melding.parts.tables.sides.bonuses import for_a_canasta
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.canastas import KINDS

# The most that an ace counts at the low end of a run, where it has a value of its own there.
_LOW_ACE = 5


class PossibleScores:
    """The scores that a hand can give, when its `pack` has cards of these values."""

    def __init__(self, book: Rulebook, pack: Sequence[int]) -> None:
        self._book, self._pack = book, pack

    def winner(self, points: Mapping[int, int], out: int, is_unfinished: bool) -> int:
        """Refuse what cannot be, and give the seat that won if the scores settle it, or else 0.

        `points` has one seat of each side that was dealt in. `out` is one that is said to have won.
        """
        unit = self._unit
        if odd := [score for score in points.values() if score % unit]:
            _refuse(f"every score is a multiple of {unit} under these rules, and {odd[0]} is not")
        if self._book.scoring == "penalty":
            return self._of_penalties(points, out, is_unfinished)
        if self._book.scoring == "melds":
            self._check_melds(points)
            return out
        scorers = [seat for seat, score in points.items() if score > 0]
        if len(scorers) > 1:
            _refuse("only the winner of a hand gains points")
        if scorers and out not in (0, scorers[0]):
            _refuse(f"p{out} won the hand, so p{scorers[0]} gains no points")
        if self._book.scoring == "transfer":
            self._check_transfers(points)
        elif min(points.values()) < 0:
            _refuse("nobody loses points under these rules")
        elif scorers and is_unfinished:
            _refuse("nobody scores unless someone goes out")
        elif max(points.values()) > self._most_for_cards:
            _refuse(f"all the cards together score only {self._most_for_cards:,}")
        return out or next(iter(scorers), 0)

    @property
    def _bonuses(self) -> set[int]:
        """What the winner may be given, beyond the cards."""
        book = self._book
        going_out = {0, book.going_out_points, book.going_out_points + book.rummy_points}
        if book.table == "sides" and book.going_out_concealed:
            going_out.add(book.concealed_points)
        if book.rummy_doubles:
            going_out |= {2 * each for each in going_out}
        return going_out

    @property
    def _forfeits(self) -> set[int]:
        book = self._book
        drops = {book.first_drop, book.middle_drop} if book.drops else set()
        return drops | {book.wrong_show, book.no_pure_sequence}

    @property
    def _unit(self) -> int:
        """The largest number that every score is a multiple of."""
        book = self._book
        if book.deal_show == "half":
            return 1
        amounts = {*self._pack, *self._bonuses, *self._forfeits, book.most_points}
        if book.scoring == "melds" and book.table != "sides" and book.low_ace == 1:
            amounts.add(_LOW_ACE if book.card_values.by_rank[2] == _LOW_ACE else 1)
        if book.table == "sides":
            amounts |= {for_a_canasta(book, kind) for kind in KINDS}
            amounts |= {book.red_three, book.all_red_threes, *dict(book.special_canastas).values()}
        return gcd(*amounts) or 1

    @property
    def _most_for_cards(self) -> int:
        cards = sum(map(abs, self._pack)) + self._book.no_pure_sequence * self._book.seats
        return cards * (2 if self._book.rummy_doubles else 1) + max(self._bonuses)

    def _of_penalties(self, points: Mapping[int, int], out: int, is_unfinished: bool) -> int:
        book = self._book
        if min(self._pack) < 0 or book.partners != "none":
            return out
        winning = {-bonus for bonus in self._bonuses}
        for seat, score in points.items():
            if not (score in winning and out in (0, seat)):
                self._check_a_penalty(score)
        if sum(score < 0 for score in points.values()) > 1:
            _refuse("only whoever went out scores less than 0")
        if out and points[out] not in winning:
            _refuse(f"whoever goes out scores {-book.going_out_points}, not {points[out]}")
        if out or is_unfinished:
            return out
        best = min(points.values())
        if best > 0 and book.unfinished == "dead":
            _refuse(f"whoever wins a hand scores {-book.going_out_points}, and nobody here does")
        lowest = [seat for seat, score in points.items() if score == best]
        # Where some cards count nothing, a hand can be worth nothing without going out.
        may_be_left = best == 0 and book.unfinished == "counted" and 0 in self._pack
        is_plain = best in winning and len(lowest) == 1 and not may_be_left
        return lowest[0] if is_plain else 0

    def _check_a_penalty(self, score: int) -> None:
        book = self._book
        doubling = 2 if self._book.rummy_doubles else 1
        if score == 0 or score in self._forfeits:
            return
        if score < 0:
            _refuse(f"points count against a player here, so nobody scores {score}")
        if book.most_points and score > book.most_points * doubling:
            _refuse(f"a hand counts {book.most_points} at most, not {score}")
        if score > self._most_for_cards:
            _refuse(f"all the cards together count only {self._most_for_cards:,}")
        least = book.capped(min((value for value in self._pack if value > 0), default=0))
        if score < least and book.deal_show != "half":
            _refuse(f"the lowest card counts {least}, so nobody scores {score}")

    def _check_transfers(self, points: Mapping[int, int]) -> None:
        paid = -sum(score for score in points.values() if score < 0)
        gained = max(0, *points.values())
        may_differ = self._book.rummy_doubles and self._book.partners != "none"
        if gained - paid not in self._bonuses and not may_differ:
            _refuse(f"the winner gains what the others lose, which is {paid} and not {gained}")

    def _check_melds(self, points: Mapping[int, int]) -> None:
        if self._book.table != "sides" and sum(map(abs, points.values())) > self._most_for_cards:
            _refuse(f"all the cards together count only {self._most_for_cards:,}")


def _refuse(reason: str) -> NoReturn:
    raise IllegalMoveError(reason)
