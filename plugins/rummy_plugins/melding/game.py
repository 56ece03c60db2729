"""A game on the kit as players meet it: told, and laid out."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from rummy import (
    HIDDEN,
    Action,
    Event,
    Group,
    Move,
    Rules,
    ScoreRow,
    Table,
    Voice,
    Zone,
    by_rank,
)
from rummy_plugins.melding import narration, own_moves
from rummy_plugins.melding.abilities.analyst import KitAnalyst
from rummy_plugins.melding.abilities.importer import KitImporter
from rummy_plugins.melding.abilities.move_reader import KitMoveReader
from rummy_plugins.melding.abilities.presenter import KitPresenter
from rummy_plugins.melding.events import Made
from rummy_plugins.melding.notation import NotatedGame
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.showing import keys
from rummy_plugins.melding.showing.groups import other_hands
from rummy_plugins.melding.showing.prompts import prompt
from rummy_plugins.melding.state import Board, View


class MeldingGame(NotatedGame):
    """A game of drawing, laying melds on the table and discarding, with no rulebook.

    A subclass gives the rules in `check`, `candidates` and `after`, and the look of the table in
    `meld_zones` and `arrange`. `endings` has a sentence for each outcome of its own.
    """

    endings: ClassVar[Mapping[str, str]] = {}
    abilities: ClassVar[Sequence[Any]] = (KitMoveReader, KitPresenter, KitAnalyst, KitImporter)

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        lines = [f"{own_moves.usage(kind):17} {kind.help}" for kind in self._own_moves.values()]
        vars(self)["move_help"] = "\n".join([self.move_help, *lines]).strip()

    @abstractmethod
    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]:
        """The zones in which the melds on the table are shown."""

    @abstractmethod
    def arrange(self, view: View) -> tuple[Group, ...]:
        """The seat's hand as it should be shown."""

    def facts(self, view: View) -> list[str]:
        """The short sentences above a seat's table, such as `Game to 500`, before any variant."""
        return [f"Game to {self.rules['target']}"] if "target" in self.rules.in_force() else []

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        """The lines that tell one of the kit's events, or a move of the game's own."""
        if isinstance(event, Made):
            says = self._own_moves[event.verb].says or f"{{player}} played {event.verb}."
            said = says.replace("{cards}", voice.cards(event.cards))
            return [said.replace("{player}", voice.name(event.seat))]
        return narration.narrate(event, voice, self.endings)

    def describe(self, view: View, voice: Voice) -> Table:
        """A seat's table. The seat on turn also gets a prompt, and its moves with their keys."""
        board = view.board
        facts = self.rules.hooks.apply("facts", {"facts": tuple(self.facts(view)), "view": view})
        wild = by_rank(self.meld_rules_at(board).wild.intersection(self.pack))
        scores = (ScoreRow("Score", board.scores),)
        table = Table(self._zones(view, voice), scores, facts, wild=wild)
        if view.seat != board.turn or board.phase == "over" or any(board.due):
            return table
        moves = self.moves(view)
        presenter = KitPresenter.of(self)
        actions = [self._aimed(presenter.action_for(view, m, voice), m, table.zones) for m in moves]
        return replace(
            table,
            prompt=prompt(board, moves, actions, voice),
            actions=keys.keyed(moves, actions, self._own_keys),
            forms=self._all_forms(view),
        )

    def _zones(self, view: View, voice: Voice) -> tuple[Zone, ...]:
        board = view.board
        zones = other_hands(view, voice, self._shown_groups)
        zones.append(Zone("stock", "Stock", (Group((HIDDEN,) * board.stock_size),)))
        label = "Top discard" if self.pile_kind == "pile" else "Pile, top last"
        zones.append(Zone(self.pile_kind, label, (Group(board.pile),), note=self.pile_note(view)))
        zones += self.meld_zones(board, voice)
        if view.seat:
            own = Zone("hand", voice.name(view.seat), self._shown_groups(view), view.seat)
            gained = view.fresh if view.fresh != (view.drawn,) else ()
            zones.append(replace(own, note=self.hand_note(view), fresh=view.drawn, gained=gained))
        return tuple(zones)

    def _shown_groups(self, view: View) -> tuple[Group, ...]:
        """`arrange`, with any marks that the rules can add."""
        return self.arrange(view)

    def _aimed(self, action: Action, move: Move, zones: Sequence[Zone]) -> Action:
        """A move of the game's own that brings cards to a meld is made by pointing at that."""
        if isinstance(move, OwnMove) and move.on and action.cards:
            for number, zone in enumerate(zones):
                names = [group.name for group in zone.groups]
                if zone.kind == "melds" and move.on in names:
                    return replace(action, at=(number, names.index(move.on)))
        return action

    def _all_forms(self, view: View) -> tuple[Action, ...]:
        forms = [] if view.board.claimants else list(self.forms(view))
        for kind in self._own_in(view.board.phase):
            if kind.picks != 0:
                label = kind.verb.capitalize()
                key = self._own_keys[kind]
                forms.append(Action(f"{kind.verb} {{}}", label, key, final=kind.final))
        return tuple(forms)

    def forms(self, view: View) -> tuple[Action, ...]:
        """The moves that a player completes by picking cards, such as `meld {}`."""
        return (Action("meld {}", "Meld", "m"),) if view.board.phase == "play" else ()

    def hand_note(self, view: View) -> str:
        """The words beside the seat's hand: what its cards count."""
        return f"{sum(map(self.value, view.hand))} points"

    def pile_note(self, view: View) -> str:
        """The words beside the pile. There are none unless a game adds them."""
        return ""
