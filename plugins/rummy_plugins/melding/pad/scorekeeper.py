"""The score pad's guide to a game that a rulebook describes."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    Card,
    NotationError,
    PadEntry,
    Question,
    Scorekeeper,
    Stated,
    Voice,
    parse_card,
)
from rummy_plugins.melding.pad import questions as asked
from rummy_plugins.melding.pad.counting import Count
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.melding.parts.cards import RED_THREES
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board, View
from rummy_plugins.melding.stated import UNFINISHED, ways_to_win
from rummy_plugins.melding.words import facts


class RulebookScorekeeper(Scorekeeper):
    """It takes each side's score, or works that out from what is on the table."""

    def __init__(self, game: Any, state: Any, voice: Voice) -> None:
        super().__init__(game, state, voice)
        self._book: Rulebook = game._rulebook
        self._parts: Parts = game._parts
        # The card that was cut is only a stand-in.
        self._board: Board = replace(state.board, cut=None)
        self._is_cut = state.board.cut is not None
        self._sides = [side for side in self._board.sides if side[0] not in self._board.absent]

    @classmethod
    def running_rules(cls, game: Any) -> dict[str, Any] | None:
        """The house rules for a game with no end, or None if the deals differ from each other."""
        book: Rulebook = game._rulebook
        by_hand = book.wild, book.hand_sizes, book.opening
        changes_by_hand = book.contracts or any(len(values) > 1 for values in by_hand)
        return None if changes_by_hand else {"endless": True, "target": 0, "hands": 0}

    def due(self) -> Sequence[str]:
        """What the players need to know before this hand, such as its contract and wild rank."""
        board, book = self._board, self._book
        found: list[str] = []
        if not book.has_own_contracts:
            found += facts.progress(book, self._parts, View(None, board))
        if len(book.hand_sizes) > 1:
            found.append(f"{max(board.sizes)} cards each")
        found += facts.wild_ranks(self.game.meld_rules_at(board).wild, self.game.pack)
        if self._is_cut:
            found.append("Cut a card for the wild rank")
        return [*found, *self._due_of_each_side()]

    def _due_of_each_side(self) -> Iterator[str]:
        board, going_down = self._board, self._parts.going_down
        openings = {}
        for side in self._sides:
            name = " and ".join(map(self.voice.name, side))
            if self._book.has_own_contracts:
                number = board.contracts_made[side[0] - 1] + 1
                yield f"{name}, contract {number}: {going_down.contract_of(board, side[0])}"
            openings[name] = going_down.points_due(board, side[0])
        if len(set(openings.values())) > 1:
            each = ", ".join(f"{points} for {name}" for name, points in openings.items())
            yield f"First melds must total {each}"
        elif points := max(openings.values()):
            yield f"First melds must total {points}"

    def questions(self) -> Sequence[Question]:
        """The ways for the hand to end, and all that its score can be worked out from."""
        found = list(asked.ways_to_end(self._book, ways_to_win(self.game.outcomes)))
        if self._book.has_own_contracts:
            found.append(asked.DOWN)
        if self.game._scores_by_the_book:
            found += asked.about_the_table(self._book)
        return found

    def examples(self) -> Sequence[tuple[str, str]]:
        """Entries that this table takes, each with what it means."""
        sides = [list(map(self.voice.name, side)) for side in self._sides]
        return list(asked.examples(self._book, sides, self.game._scores_by_the_book))

    def worth(self, card: str) -> int | None:
        """What a card, a rank or `wild` counts in hand. None if the word is no card in play."""
        if self._book.red_threes and self._book.foot and card in map(str, RED_THREES):
            # It lay in a foot that was never picked up.
            in_hand: int = self.game.value(parse_card(card))
            return in_hand + abs(self._book.red_three)
        values = {self._parts.cards.value_at(self._board)(each) for each in self._meant_by(card)}
        if card == "wild" and self._is_cut:
            return self._book.card_values.wild
        if len(values) > 1:
            raise NotationError(f"what {card} counts depends on which card it is, so give its suit")
        return values.pop() if values else None

    def _meant_by(self, word: str) -> set[Card]:
        in_hands = set(self.game.pack) - (RED_THREES if self._book.red_threes else set())
        if word == "wild":
            return in_hands & (self.game.meld_rules_at(self._board).wild - {JOKER} or {JOKER})
        if word in ("jk", "joker"):
            return in_hands & {JOKER}
        if word[-1] in "cdhs":
            return in_hands & {parse_card(word)}
        rank = "t" if word == "10" else word
        return {card for card in in_hands.intersection(PACK) if str(card)[0].lower() == rank}

    def result(self, entry: PadEntry) -> tuple[Stated, Sequence[str]]:
        """The result that an entry comes to, and the lines that show the working."""
        said = [entry.scores, *entry.amounts.values(), *entry.ticks.values(), [entry.out]]
        for seat in self._board.absent:
            if entry.scores.get(seat, 1) and any(seat in seats for seats in said):
                raise NotationError(f"{self.voice.name(seat)} is out of the game, and has no score")
        count = Count(self._book, entry, self._sides, self.voice)
        by_side = count.points()
        by_seat = {seat: points for side, points in by_side.items() for seat in side}
        points = tuple(by_seat.get(seat, 0) for seat in range(1, self._book.seats + 1))
        needs_a_winner = self._book.next_dealer == "winner" and self._book.scoring == "melds"
        if needs_a_winner and not entry.out and entry.outcome not in UNFINISHED:
            raise NotationError("whoever goes out deals next, so say who did, as in 'out p1'")
        return Stated(entry.outcome, points, down=self._down(entry), out=entry.out), count.working

    def _down(self, entry: PadEntry) -> tuple[int, ...] | UnsetType:
        """Whoever went out has made their contract."""
        if not self._book.has_own_contracts or not (entry.out or asked.DOWN.word in entry.ticks):
            return UNSET
        return tuple(sorted({*entry.ticks.get(asked.DOWN.word, ()), entry.out} - {0}))
