"""Works a hand's scores out from what was on the table when it ended."""

from collections import Counter

from rummy import IllegalMoveError, NotationError, PadEntry, Question, Voice
from rummy_plugins.melding.pad import questions as asked
from rummy_plugins.melding.parts.cards import RED_THREES
from rummy_plugins.melding.parts.tables.sides import bonuses
from rummy_plugins.melding.rulebook.book import Rulebook

Seats = tuple[int, ...]
Items = list[tuple[str, int]]


class Count:
    """The scores of an `entry`, for the `sides` that were dealt in. A given score stands."""

    def __init__(self, book: Rulebook, entry: PadEntry, sides: list[Seats], voice: Voice) -> None:
        self._book, self._entry, self._sides, self._voice = book, entry, sides, voice
        self.working: list[str] = []
        self._find_the_last_one_in()

    def _find_the_last_one_in(self) -> None:
        entry = self._entry
        forfeits = (asked.DROP, asked.MIDDLE_DROP, asked.WRONG_SHOW)
        left_in = [side for side in self._sides if not any(self._has(side, q) for q in forfeits)]
        if not left_in:
            raise IllegalMoveError("the last player left in a hand wins it, and so cannot drop")
        last, *others = left_in
        if not others and entry.out in (0, *last):
            entry.out = last[0]
            entry.outcome = "last-in"

    def _name(self, side: Seats) -> str:
        return " and ".join(map(self._voice.name, side))

    def _has(self, side: Seats, question: Question) -> bool:
        return not self._entry.ticks.get(question.word, set()).isdisjoint(side)

    def _amount(self, side: Seats, question: Question) -> int:
        return sum(self._entry.amounts.get(question.word, {}).get(seat, 0) for seat in side)

    def _is_described(self, side: Seats) -> bool:
        """Whether anything is said of its cards."""
        entry = self._entry
        ticks = [seats for word, seats in entry.ticks.items() if word != asked.DOWN.word]
        return any(not set(side).isdisjoint(seats) for seats in (*ticks, *entry.amounts.values()))

    def _given(self, side: Seats) -> int | None:
        scores = {self._entry.scores[seat] for seat in side if seat in self._entry.scores}
        if len(scores) > 1:
            raise IllegalMoveError(f"{self._name(side)} are partners, and so score the same")
        if scores and self._is_described(side):
            raise NotationError(f"give the score of {self._name(side)} or the cards, but not both")
        return scores.pop() if scores else None

    def points(self) -> dict[Seats, int]:
        """Each side's score for the hand. It also fills in `working`."""
        if self._book.scoring in ("winner", "transfer"):
            return self._paid_to_the_winner()
        if self._entry.times > 1:
            raise NotationError(
                "write 'rummy' for a hand that was doubled by going out in one turn"
            )
        red_threes = sum(self._amount(side, asked.RED_THREES) for side in self._sides)
        most = len(RED_THREES) * self._book.packs
        if red_threes > most:
            raise IllegalMoveError(f"the packs have {most} red threes, not {red_threes}")
        return {side: self._own_score(side) for side in self._sides}

    def _own_score(self, side: Seats) -> int:
        entry = self._entry
        is_out = self._entry.out in side
        if (given := self._given(side)) is not None:
            return given
        if self._book.scoring == "penalty" and (is_out or self._is_described(side)):
            return self._summed(side, self._penalties(side))
        if self._is_described(side):
            return self._summed(side, self._melds_less_hands(side))
        if entry.outcome == "dead":
            return 0
        if entry.before:
            return entry.before[side[0] - 1]
        is_low = self._book.scoring == "penalty" and len(entry.scores) == 1 and not entry.out
        why = "low scores win here, so write a number for each player: " if is_low else ""
        raise NotationError(f"{why}say what {self._name(side)} scored")

    def _summed(self, side: Seats, items: Items) -> int:
        total = sum(points for _, points in items)
        if working := [f"{label} {points:,}" for label, points in items if points]:
            self.working.append(f"{self._name(side)}: {', '.join(working)}.")
        return total

    def _going_out(self, side: Seats) -> Items:
        book, entry = self._book, self._entry
        if entry.out not in side:
            return []
        if entry.outcome == "blocked":
            return [("going out", book.going_out_points)]
        if len(side) == 1 and self._amount(side, asked.LEFT):
            raise IllegalMoveError(f"{self._name(side)} went out, and so has no cards left")
        if entry.outcome == "concealed":
            return [("going out concealed", book.concealed_points)]
        in_one_turn = book.rummy_points if entry.outcome == "rummy" else 0
        return [("going out", book.going_out_points), ("out in one turn", in_one_turn)]

    def _doubled(self, items: Items) -> Items:
        if self._book.rummy_doubles and self._entry.outcome == "rummy":
            return [*items, ("doubled", sum(points for _, points in items))]
        return items

    def _penalties(self, side: Seats) -> Items:
        book = self._book
        prices = {
            asked.DROP: book.first_drop,
            asked.MIDDLE_DROP: book.middle_drop,
            asked.WRONG_SHOW: book.wrong_show,
        }
        forfeits = [(q.label.lower(), cost) for q, cost in prices.items() if self._has(side, q)]
        if forfeits:
            if len(forfeits) > 1 or self._amount(side, asked.LEFT) or self._entry.out in side:
                raise IllegalMoveError(f"{self._name(side)} left the hand, and pays only for that")
            return forfeits
        items = [(label, -points) for label, points in self._going_out(side)]
        for seat in side:
            held = self._held((seat,))
            items += [("in hand", held), ("over the limit", book.capped(held) - held)]
            if self._has((seat,), asked.NO_TURN):
                items.append(("half, with no turn", book.capped(held) // 2 - book.capped(held)))
        return self._doubled(items)

    def _held(self, side: Seats) -> int:
        if self._has(side, asked.NO_PURE):
            return self._book.no_pure_sequence
        return self._amount(side, asked.LEFT)

    def _melds_less_hands(self, side: Seats) -> Items:
        book = self._book
        is_out = self._entry.out in side
        items: Items = []
        made: Counter[str] = Counter()
        if book.table == "sides":
            for question, (kind, rank) in asked.canastas(book).items():
                count = self._amount(side, question)
                bonus = bonuses.for_a_canasta(book, kind, rank)
                made[kind] += count
                items.append((question.label.lower(), count * bonus))
        melded = self._amount(side, asked.MELDED)
        if not melded and (is_out or made.total()):
            raise NotationError(
                f"say what the cards that {self._name(side)} melded count, as in 'melded 300'"
            )
        if is_out and book.table == "sides" and (lack := bonuses.lacking(book, made)):
            due = book.canastas_in_words(lack)
            raise IllegalMoveError(f"{self._name(side)} cannot have gone out without {due} more")
        threes = self._amount(side, asked.RED_THREES)
        items.append(("red threes", bonuses.for_red_threes(book, threes, bool(melded), made)))
        items += [*self._going_out(side), ("melded", melded), ("in hand", -self._held(side))]
        return self._doubled(items) if is_out else items

    def _paid_to_the_winner(self) -> dict[Seats, int]:
        """Once it is said who went out, a number beside another name is what that player held."""
        entry = self._entry
        given = {side: self._given(side) for side in self._sides}
        winner = next((side for side in self._sides if entry.out in side), None)
        if winner is None and any(map(self._is_described, self._sides)):
            raise NotationError("say who went out too, as in 'p1 out'")
        if entry.times > 1 and not (self._book.rummy_doubles and len(entry.scores) == 1):
            raise NotationError("no rule at this table doubles that score")
        if winner is None or given[winner] is not None:
            return self._as_given(given)
        losers = [side for side in self._sides if side != winner]
        for side in losers:
            if given[side] is None and not self._is_described(side):
                raise NotationError(f"say what {self._name(side)} had left")
        own = self._held(winner) if entry.outcome == "blocked" else 0
        held = {side: abs(given[side] or self._held(side) - own * len(side)) for side in losers}
        items = self._doubled([("the others' cards", sum(held.values())), *self._going_out(winner)])
        times = 2 if self._book.rummy_doubles and entry.outcome == "rummy" else 1
        paid = -times if self._book.scoring == "transfer" else 0
        return {winner: self._summed(winner, items)} | {side: paid * held[side] for side in losers}

    def _as_given(self, given: dict[Seats, int | None]) -> dict[Seats, int]:
        entry = self._entry
        unsaid = [side for side, score in given.items() if score is None]
        if any(map(self._is_described, self._sides)):
            raise NotationError("give the winner's score or the others' cards, but not both")
        points = {side: (score or 0) * entry.times for side, score in given.items()}
        if len(unsaid) == len(given) and entry.outcome not in ("dead", "stock"):
            raise NotationError("give the hand's score too")
        if self._book.scoring == "winner" or not unsaid or entry.outcome == "dead":
            return points
        if len(unsaid) > 1 or self._book.going_out_points:
            raise NotationError(f"say what {self._name(unsaid[0])} scored")
        return points | {unsaid[0]: -sum(points.values())}
