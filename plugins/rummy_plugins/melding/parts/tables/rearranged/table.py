"""The rules for a play that remakes the table, and how it is typed and shown."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from msgspec.structs import replace

from rummy import (
    Action,
    Card,
    Event,
    Group,
    IllegalMoveError,
    Move,
    NotationError,
    Solution,
    Table,
    Voice,
    Zone,
    by_rank,
    sentence,
)
from rummy_plugins.melding import solving
from rummy_plugins.melding.abilities.presenter import KitPresenter
from rummy_plugins.melding.events import Drafted, Passed, Rearranged
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Meld, kind_of
from rummy_plugins.melding.melds.rearranging import Rearranger, as_meld
from rummy_plugins.melding.melds.solver import QUICK, THOROUGH
from rummy_plugins.melding.moves import Lay
from rummy_plugins.melding.parts.going_down import require_the_opening
from rummy_plugins.melding.parts.tables.rearranged import changes, drafts
from rummy_plugins.melding.parts.tables.rearranged.moves import Lift, Rearrange, Shift
from rummy_plugins.melding.parts.tables.table import MeldTable, meld_number, with_cards
from rummy_plugins.melding.showing.groups import as_group
from rummy_plugins.melding.state import Board, View


class RearrangedTable(MeldTable):
    """Melds that belong to nobody. A wild card may stand for something else on every turn."""

    def rearranger(self, view: View, effort: int = QUICK) -> Rearranger:
        """The search for a seat's best play."""
        rules = self.game.meld_rules_at(view.board)
        values = self.cards.values_at(view.board)
        is_judged = "meld_objection" in self.game.rules.hooks
        allows = partial(self.is_allowed, view) if is_judged else None
        return Rearranger(rules, values, allows, effort)

    # The rules.

    def rearranged(self, view: View, move: Rearrange) -> Rearranged:
        """The event of a whole turn's play."""
        board = view.board
        real = drafts.before_the_draft(view)
        rules = self.game.meld_rules_at(board)
        table = [meld.cards for meld in real.melds]
        using = sorted({meld_number(real.melds, str(number)) for number in move.using})
        using = using or list(changes.melds_used(real.hand, table, move.melds))
        played = changes.played(real.hand, [table[number - 1] for number in using], move.melds)
        melds = sorted((as_meld(rules, cards) for cards in move.melds), key=_by_cards)
        for meld in melds:
            if kind_of(meld) is None:
                rules.lay(Meld(board.turn), board.turn, meld.cards)  # It says why.
        if not self.going_down.may_use_the_table(board, board.turn):
            self._require_the_opening(board, played, melds if not using else None)
        return Rearranged(board.turn, played, tuple(using), tuple(melds))

    def _require_the_opening(self, board: Board, played: Cards, new: Sequence[Meld] | None) -> None:
        """`new` has the melds if they come from the hand alone."""
        if new is None and self.book.after_opening == "next-turn":
            raise IllegalMoveError(drafts.HAND_ALONE)
        melds = self._first_melds(board, played) if new is None else new
        worth = self._worth(board, melds)
        due = self.going_down.points_due(board, board.turn)
        if not melds:
            raise IllegalMoveError("the table may be used once the hand alone has made a meld")
        source = " from the hand alone" if new is None else ""
        require_the_opening(
            worth, due, f"a first play must be worth {{due}}{source}, not {{total}}"
        )

    def _first_melds(self, board: Board, cards: Cards) -> Sequence[Meld]:
        layout = self.going_down.solver(board, cards).best()
        return layout.melds if layout else ()

    def _worth(self, board: Board, melds: Sequence[Meld]) -> int:
        return sum(self.going_down.worth(board, meld) for meld in melds)

    def may_draft_on_the_table(self, view: View) -> bool:
        """Whether the seat has opened, or could open and play on."""
        board = view.board
        if self.going_down.may_use_the_table(board, board.turn):
            return True
        if self.book.after_opening == "next-turn":
            return False
        melds = self._first_melds(board, drafts.before_the_draft(view).hand)
        is_enough = self._worth(board, melds) >= self.going_down.points_due(board, board.turn)
        return bool(melds) and is_enough

    def drafted(self, view: View, move: Lay | Lift | Shift) -> Drafted:
        """The event of one step."""
        rules = self.game.meld_rules_at(view.board)
        return drafts.step(rules, view, move, self.may_draft_on_the_table(view))

    def plays_from_the_hand(self, view: View) -> list[Rearrange]:
        """Only melds from the hand alone are offered. Finding anything more is the game."""
        board = view.board
        rules = self.game.meld_rules_at(view.board)
        if board.before_draft or not (melds := self.rearranger(view).best_table(view.hand, ())):
            return []
        return [changes.change(rules, (), melds)]

    # Reading a typed move.

    def expand_short_form(self, view: View, verb: str, rest: str) -> Move:
        """A typed move. `done` becomes the whole play that the draft adds up to."""
        if verb == "layoff" and " on " not in rest:
            raise NotationError("name the meld, as in 'layoff 8h on 2'")
        if verb in ("undo", "reset"):
            raise IllegalMoveError("nothing has been moved on this turn")
        if verb == "done":
            return drafts.as_play(self.game.meld_rules_at(view.board), view)
        return self.game.parse_move(f"{verb} {rest}")

    def full_moves_for(self, view: View, move: Move, as_picked: bool) -> Iterable[Move]:
        """Only the move itself, since a wild card's rank is never stated here."""
        return [move]

    # Showing it.

    def zones(self, board: Board, voice: Voice) -> list[Zone]:
        """One zone of numbered melds. A broken one has a note that says what is wrong."""
        groups = []
        for number, meld in enumerate(board.melds, 1):
            group = replace(as_group(meld), name=str(number), form=f"layoff {{}} on {number}")
            if not kind_of(meld):
                rules = self.game.meld_rules_at(board)
                group = replace(group, note=rules.fault_of(Meld(0), meld.cards))
            groups.append(group)
        return [Zone("melds", "Melds", tuple(groups))]

    def arrange(self, view: View) -> tuple[Group, ...]:
        """The cards that were lifted from the table, and then the rest in their best layout."""
        lifted = drafts.lifted(view)
        rules = self.game.meld_rules_at(view.board)
        hand = without(view.hand, lifted)
        melds = [as_meld(rules, cards) for cards in self.rearranger(view).best_table(hand, ())]
        loose = without(hand, chain(*(meld.cards for meld in melds)))
        return with_cards(
            Group(by_rank(lifted), "From the table", standing="broken"),
            *map(as_group, melds),
            Group(by_rank(loose), "Loose"),
        )

    def still_needed(self, board: Board, seat: int) -> str:
        """What a seat's first play must total, in words. It is empty once that is made."""
        return super().still_needed(board, seat).replace("First melds", "First play")

    def retold(self, event: Event, lines: Sequence[str], voice: Voice) -> Sequence[str]:
        """A pass is told without mention of a pile."""
        return [f"{voice.name(event.seat)} passed."] if isinstance(event, Passed) else lines

    def reworded(self, table: Table, view: View, voice: Voice) -> Table:
        """A seat's table with no pile, and with the steps of a draft."""
        table = replace(table, zones=tuple(zone for zone in table.zones if zone.kind != "pile"))
        if not table.actions:
            return table
        steps = []
        forms = (Action("meld {}", "Meld", "m"), *table.forms)
        if self.may_draft_on_the_table(view):
            steps = drafts.lifts(view, voice)
            table = replace(table, zones=tuple(map(_with_movable_cards, table.zones)))
        if view.board.before_draft:
            prompt, done = self._finishing(view, voice)
            # On a small screen the melds need all the room.
            zones = tuple(z for z in table.zones if z.kind == "melds" or z.seat == view.seat)
            return replace(table, zones=zones, prompt=prompt, actions=(*done, *steps), forms=forms)
        whole = [
            replace(each, key="k") if each.move.startswith("play") else each
            for each in table.actions
        ]
        prompt = f"Play cards, or {'draw' if view.board.stock_size else 'pass'}."
        return replace(table, prompt=prompt, actions=(*whole, *steps), forms=forms)

    def _finishing(self, view: View, voice: Voice) -> tuple[str, list[Action]]:
        """A draft's prompt, and the move that ends the turn if that may be made."""
        if not drafts.lifted(view) and not all(map(kind_of, view.board.melds)):
            return "Make every meld whole.", []
        try:
            play = drafts.as_play(self.game.meld_rules_at(view.board), view)
            self.game.events_of(view, play)
        except IllegalMoveError as error:
            return sentence(voice.move(str(error))), []
        told = KitPresenter.of(self.game).action_for(view, play, voice)
        done = Action("done", "Done", "k", final=told.final, cost=told.cost, layout=told.layout)
        return "Play more cards, or you are done.", [done]

    # Solving a typed hand.

    def solve(self, board: Board, cards: Cards, against: Sequence[Cards]) -> Solution:
        """The best play of some cards on a table. Its melds are the whole table afterwards."""
        rules = self.game.meld_rules_at(board)
        for meld in against:
            if kind_of(as_meld(rules, meld)) is None:
                rules.lay(Meld(0), 0, meld)  # It says why.
        rearranger = self.rearranger(View(1, board, cards), THOROUGH)
        table = rearranger.best_table(cards, against)
        solving.require_exact(rearranger.is_exact)
        return self._solution(board, without(chain(cards, *against), chain(*table)), table)

    def solve_opening(self, board: Board, cards: Cards, against: Sequence[Cards]) -> Solution:
        """The same for a player who has yet to make a first play."""
        view = View(1, replace(board, phase="draw"), cards)
        rules = self.game.meld_rules_at(board)
        first = [meld.cards for meld in self._first_melds(board, cards)]
        for melds in (self.solve(board, cards, ()).melds, first):
            if melds and self.game.is_legal(view, changes.change(rules, (), melds)):
                loose = without(cards, chain(*melds))
                table = [*against, *melds]
                if self.book.after_opening == "play-on":
                    return self.solve(board, loose, table)
                return self._solution(board, loose, table)
        return self._solution(board, cards, against)

    def _solution(self, board: Board, loose: Cards, table: Sequence[Cards]) -> Solution:
        rules = self.game.meld_rules_at(board)
        value = self.cards.value_at(board)
        melds = tuple(as_meld(rules, meld).cards for meld in table)
        return Solution(sum(map(value, loose)), melds, by_rank(loose))


def _with_movable_cards(zone: Zone) -> Zone:
    if zone.kind != "melds":
        return zone
    groups = [replace(g, move_form=f"shift {{}} from {g.name} to {{to}}") for g in zone.groups]
    return replace(zone, groups=tuple(groups))


def _by_cards(meld: Meld) -> list[Card]:
    return sorted(meld.cards)
