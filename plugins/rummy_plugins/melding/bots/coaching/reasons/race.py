"""Reasons in a race to go out."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from rummy import Card, Move
from rummy_plugins.melding.bots.coaching.reasons.contrast import Contrast
from rummy_plugins.melding.bots.distance.aims import aim_of
from rummy_plugins.melding.bots.distance.outlook import Prospect
from rummy_plugins.melding.bots.distance.search import Piece
from rummy_plugins.melding.bots.judges.race import Race
from rummy_plugins.melding.bots.reading import neighbours
from rummy_plugins.melding.hands import without_any
from rummy_plugins.melding.melds.offers import fitting
from rummy_plugins.melding.moves import Discard, Take
from rummy_plugins.melding.parts.claims import Buy
from rummy_plugins.melding.parts.swapping import Swap
from rummy_plugins.melding.rulebook.phrases import counted, number_word

R = TypeVar("R", bound=Race)

_LEAST_DANGER_NAMED, _LEAST_POINTS_NAMED = 0.05, 3


class RaceContrast(Contrast[R]):
    """Compares two moves by the melds that the hand is building."""

    def tellers(self) -> Mapping[str, Callable[[], str]]:
        """The usual ones, and one for each of the terms that `Race` weighs."""
        return {
            **super().tellers(),
            "distance": self.nearer,
            "outs": self.other_outs,
            "promise": self.more_promise,
            "loose points": self.loose_points,
            "late points": self.loose_points,
            "not down": self.points_held,
            "melds in hand": self.melds_made_safe,
            "feeding": self.feeding,
            "layoffs given": self.holding_back,
            "layoffs at risk": self.melds_made_safe,
            "rummy": self.toward_a_rummy,
            "going down": self.going_down,
            "scored": self.scored,
            "a fresh card": self.drawing,
            "outs of the draw": self.drawing,
            "points of the draw": self.drawing,
            "more cards": self.price_of_a_buy,
            "more choice": self.nearer,
            "enough cards": lambda: "the hand has too few cards for its contract without a buy",
            "stalling": lambda: "the same cards have gone to and fro for several turns",
        }

    def in_itself(self) -> str:
        """That the move goes out, throws a spare card, takes a useful one, or goes down."""
        if self.going_out() or not self.kept(self.ours):
            return self.going_out()
        if isinstance(self.better, Discard) and not self.is_wild(self.better.card):
            card = self.better.card
            if neighbours(self.know.rules, card).isdisjoint(self.kept(self.ours)):
                return f"{self.card(card)} goes with no other card"
            return f"{self.card(card)} is the card that the hand can best spare"
        return self._use_of_the_take(self.better) or self.going_down()

    # The hand's melds.

    def _prospect(self, move: Move) -> Prospect | None:
        return self.judge.prospect_after(move)

    def _use_of(self, card: Card, move: Move) -> str:
        """What a card does for the hand after a move. It is empty for a spare one."""
        if self.is_wild(card):
            return f"{self.card(card)} is wild"
        if not (prospect := self._prospect(move)):
            return ""
        piece = next((each for each in prospect.plan.pieces if card in each.start.cards), None)
        if piece is None:
            return ""
        is_waiting = any(piece is each for each in prospect.plan.waiting)
        return self._on_the_way(card, piece) if is_waiting else self._in_a_meld(card, piece)

    def _in_a_meld(self, card: Card, piece: Piece) -> str:
        if piece.start.kind is None:
            when = "" if self.judge.aim(self.view).is_down else " once you have gone down"
            return f"{self.card(card)} can be laid off{when}"
        wilds = f" and {counted(len(piece.start.gaps), 'wild card')}" if piece.start.gaps else ""
        others = self.cards(without_any(piece.start.cards, [card]))
        return f"{self.card(card)} makes {self._name_of(piece)} with {others}{wilds}"

    def _on_the_way(self, card: Card, piece: Piece) -> str:
        start = piece.start
        outs = [out for gap in start.gaps for out in gap.outs if self.know.live[out]]
        if start.kind is None:
            return f"{self.card(card)} could be laid off after {self.any_of(outs)}" if outs else ""
        others = self.cards(without_any(start.cards, [card]))
        toward = f"{self.card(card)} goes with {others} toward {self._name_of(piece)}"
        if not outs:
            return toward
        verb = "finish" if len(start.gaps) == 1 else "help"
        live = self.know.count_live(tuple(set(outs)))
        return f"{toward}, which {self.any_of(outs)} would {verb} ({live} live)"

    def _name_of(self, piece: Piece) -> str:
        need, book = piece.need, self.know.book
        kind = "group of one suit" if piece.start.kind == "suit" else piece.start.kind
        if need and book.contracts:
            return f"a {kind} for the contract"
        if book.sequences and kind == "run":
            return "the pure sequence" if need and need.is_pure else "a sequence"
        return f"a {kind}"

    def _gained_by(self, move: Move) -> Card | None:
        """The deepest card that a move takes from the pile."""
        pile = self.view.board.pile
        if isinstance(move, Take):
            return pile[-max(1, move.count)] if move.card is None else move.card
        return pile[-1] if isinstance(move, Buy) else None

    def _use_of_the_take(self, move: Move) -> str:
        if (card := self._gained_by(move)) is None:
            return ""
        if card in self.laid(self.judge.verdict(move)) and not self.is_wild(card):
            melds = self.judge.verdict(move).then.board.melds
            meld = next(m for m in melds if card in m.cards and m not in self.view.board.melds)
            others = self.cards(without_any(meld.cards, [card]))
            return f"{self.card(card)} can go on the table at once, with {others}"
        return self._use_of(card, move)

    def nearer(self) -> str:
        """That the better move keeps or gains a card that the hand is using."""
        if use := self._use_of_the_take(self.better):
            return use
        if isinstance(self.better, Swap):
            return f"{self.cards(self.better.cards)} frees a wild card from the table"
        card = self.other_discard
        if card is not None and card in self.kept(self.ours) and self._use_of(card, self.better):
            return self._use_of(card, self.better)
        ours, theirs = self._prospect(self.better), self._prospect(self.worse)
        if ours and theirs and ours.plan.missing < theirs.plan.missing:
            fewer, more = counted(ours.plan.missing, "card"), number_word(theirs.plan.missing)
            return f"the hand then lacks {fewer} to go out, and not {more}"
        return self.wild_card_kept() or self.more_outs()

    def _outs(self, move: Move) -> set[Card]:
        prospect = self._prospect(move)
        return {card for card in prospect.gains if self.know.live[card]} if prospect else set()

    def more_outs(self) -> str:
        """That more cards would then help."""
        ours, theirs = self._outs(self.better), self._outs(self.worse)
        more, fewer = (self.know.count_live(tuple(each)) for each in (ours, theirs))
        if more <= fewer or not self.kept(self.theirs):
            return ""
        also = self.any_of(ours - theirs)
        return f"{also} would then help too, which makes {more} live cards against {fewer}"

    def other_outs(self) -> str:
        """As `more_outs`, unless the fact about the hand's melds names those cards already."""
        nearer = self.nearer()
        return nearer if nearer.endswith("live)") else self.more_outs()

    def more_promise(self) -> str:
        """That of two spare cards, the one kept has more ways left to meld."""
        if self.other_discard is None or self.ours.thrown is None:
            return ""
        kept, thrown = self.card(self.other_discard), self.card(self.ours.thrown)
        return f"{kept} has more ways left to meld than {thrown}"

    # Points.

    def loose_points(self) -> str:
        """That it sheds the dearer card."""
        kept, thrown = self.other_discard, self.ours.thrown
        if kept is None or thrown is None or self.laid(self.ours) != self.laid(self.theirs):
            return self.points_held()
        more, less = self.judge.value(thrown), self.judge.value(kept)
        if more < less + _LEAST_POINTS_NAMED:
            return ""
        costs = f"{self.card(thrown)} counts {more} if someone goes out"
        return f"{costs}, and {self.card(kept)} only {less}"

    def melds_made_safe(self) -> str:
        """That it lays cards which could be caught in the hand."""
        if not (laid := without_any(self.laid(self.ours), self.laid(self.theirs))):
            return ""
        return (
            f"laying {self.cards(laid)} saves {self.know.points(laid)} points if someone goes out"
        )

    def scored(self) -> str:
        """That the better move lays more points."""
        laid = self.laid(self.ours)
        more, less = self.know.points(laid), self.know.points(self.laid(self.theirs))
        return f"this turn can lay {self.cards(laid)}, for {more} points" if more > less else ""

    def going_down(self) -> str:
        """That it makes the opening or the contract."""
        if self.judge.aim(self.view).is_down or not (laid := self.laid(self.ours)):
            return ""
        if self.laid(self.theirs):
            return ""
        goal = "the contract" if self.know.book.contracts else "the opening"
        return f"it makes {goal}, with {self.cards(laid)}"

    def holding_back(self) -> str:
        """That a meld in the hand is of no use to the others."""
        if not (held := without_any(self.laid(self.theirs), self.laid(self.ours))):
            return ""
        return f"while {self.cards(held)} can wait in the hand, the others have less to lay off on"

    def toward_a_rummy(self) -> str:
        """That by laying nothing, the hand may still go out in one turn."""
        if self.laid(self.ours) or not self.laid(self.theirs):
            return ""
        return "going out in one turn earns more, and is still possible"

    # The others.

    def feeding(self) -> str:
        """That the worse move's discard is of more use to the next player."""
        know, card = self.know, self.other_discard
        if card is None:
            return ""
        if self.is_wild(card):
            return f"the next player could take the wild {self.card(card)}"
        next_player = self.judge.next_player
        for meld in aim_of(know, self.theirs.then.board, next_player.seat).table:
            if card in fitting(know.rules, meld):
                return (
                    f"the next player could lay {self.card(card)} off on {self.cards(meld.cards)}"
                )
        if seen := neighbours(know.rules, card).intersection(next_player.taken):
            return f"the next player took {self.cards(seen)}, and may want {self.card(card)}"
        if (thrown := self.ours.thrown) is None:
            return ""
        if seen := neighbours(know.rules, thrown).intersection(next_player.thrown[-3:]):
            return f"the next player threw {self.cards(seen)}, so {self.card(thrown)} is safer"
        use = partial(self.judge.use_to_the_next_player, self.view)
        if use(card) < use(thrown) + _LEAST_DANGER_NAMED:
            return ""
        return f"{self.card(card)} is likelier than {self.card(thrown)} to help the next player"

    def drawing(self) -> str:
        """That the stock promises more than the pile."""
        if (card := self._gained_by(self.worse)) is None:
            return ""
        does = "does too little for" if self._use_of_the_take(self.worse) else "fits nothing in"
        live = self.know.count_live(tuple(self._outs(self.better))) + self.know.live_wilds
        hope = f", and {live} live cards would help" if live > 1 else ""
        return f"{self.card(card)} {does} the hand{hope}"

    def price_of_a_buy(self) -> str:
        """That the card is not worth its penalty."""
        if not isinstance(self.worse, Buy):
            return ""
        cards = counted(1 + self.know.book.buy_penalty, "more card")
        return f"{self.card(self.view.board.pile[-1])} is not worth {cards} to get rid of"
