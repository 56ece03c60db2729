"""A game on the kit as players meet it: typed, told and laid out."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice, product
from typing import ClassVar, Literal

from msgspec.structs import replace

from rummy import (
    HIDDEN,
    Action,
    Card,
    Event,
    Group,
    IllegalMoveError,
    Move,
    Rules,
    ScoreRow,
    Solution,
    Table,
    Voice,
    Zone,
    by_rank,
    parse_card,
)
from rummy_plugins.melding import narration, own_moves, solving
from rummy_plugins.melding.events import (
    Counted,
    Drew,
    Made,
    Took,
)
from rummy_plugins.melding.moves import (
    VERBS,
    Discard,
    Draw,
    Take,
    parse_move,
    split_verb,
)
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.referee import Referee
from rummy_plugins.melding.showing import keys
from rummy_plugins.melding.showing.actions import Wording
from rummy_plugins.melding.showing.groups import other_hands
from rummy_plugins.melding.showing.prompts import prompt
from rummy_plugins.melding.state import Board, View

_SHORT_VERBS = {"t": "take", "m": "meld", "l": "layoff", "p": "pass", "throw": "discard"}
_MOST_TRIED = 1000
_MOST_LISTED = 6


class MeldingGame(Referee):
    """A game of drawing, laying melds on the table and discarding.

    `endings` has a sentence for each outcome of its own.
    """

    endings: ClassVar[Mapping[str, str]] = {}
    pile_kind: ClassVar[Literal["pile", "spread"]] = "pile"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        lines = [f"{own_moves.usage(kind):17} {kind.help}" for kind in self._own_moves.values()]
        vars(self)["move_help"] = "\n".join([self.move_help, *lines]).strip()

    @abstractmethod
    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]: ...

    @abstractmethod
    def arrange(self, view: View) -> tuple[Group, ...]:
        """The seat's hand as it should be shown."""

    def facts(self, view: View) -> list[str]:
        return [f"Game to {self.rules['target']}"] if "target" in self.rules.in_force() else []

    @cached_property
    def _own_keys(self) -> dict[type[Move], str]:
        return keys.keys_for(list(self._own_moves.values()), list(self._own_moves))

    def parse_move(self, text: str) -> Move:
        verb, rest = split_verb(text)
        if kind := self._own_moves.get(verb):
            return own_moves.read(kind, rest)
        return parse_move(text, self._own_moves)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        drew = tuple(each.card for each in events if isinstance(each, Drew))
        if isinstance(move, Draw):
            return str(type(move)(drew))
        if isinstance(move, OwnMove):
            return str(replace(move, drew=drew))
        if isinstance(move, Take) and isinstance(took := events[0], Took):
            return str(self.recorded_take(move, took))
        return str(move)

    def recorded_take(self, move: Take, took: Took) -> Take:
        deepest, *above = took.cards
        return Take(None, len(took.cards)) if deepest in above else Take(deepest)

    def interpret(self, view: View, text: str) -> Move:
        """The one legal thing that the text can mean. If there are several, the player must say."""
        meanings = list(islice(self._meanings(view, text), _MOST_TRIED))
        legal = [move for move in meanings if len(meanings) > 1 and self.is_legal(view, move)]
        if len(legal) > 1:
            listed = " or ".join(f"'{move}'" for move in legal[:_MOST_LISTED])
            more = ", or another such" * (len(legal) > _MOST_LISTED)
            raise IllegalMoveError(f"that can be played in several ways; say which: {listed}{more}")
        return (legal or meanings)[0]

    def readings(self, view: View, text: str) -> Iterable[Move]:
        return self._meanings(view, text)

    def _meanings(self, view: View, text: str) -> Iterable[Move]:
        move = self._as_typed(view, text)
        if not isinstance(move, OwnMove):
            return self.meanings(view, move)
        offered = (
            () if move.drew or (move.picks != 0 and not move.cards) else move.offers(self, view)
        )
        fitting = (each for each in offered if own_moves.completes(each, move))
        return list(dict.fromkeys(fitting)) or [move]

    def meanings(self, view: View, move: Move) -> Iterable[Move]:
        """At least one move that says all that this one leaves open, such as a joker's rank."""
        return [move]

    def _as_typed(self, view: View, text: str) -> Move:
        verb, rest = split_verb(text)
        verb = {"d": "discard" if rest else "draw", **_SHORT_VERBS}.get(verb, verb)
        if verb in self._own_moves:
            return self.parse_move(text)
        if verb not in VERBS and _is_a_card(verb):
            if rest:
                return self.complete(view, "meld", text)
            card = parse_card(verb)
            return (
                self.complete(view, "take", verb) if view.board.phase == "draw" else Discard(card)
            )
        return self.complete(view, verb, rest)

    def complete(self, view: View, verb: str, rest: str) -> Move:
        """Read a typed move, filling in what the position makes plain."""
        return self.parse_move(f"{verb} {rest}")

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        if isinstance(event, Made):
            says = self._own_moves[event.verb].says or f"{{player}} played {event.verb}."
            said = says.replace("{cards}", voice.cards(event.cards))
            return [said.replace("{player}", voice.name(event.seat))]
        return narration.narrate(event, voice, self.endings)

    def describe(self, view: View, voice: Voice) -> Table:
        board = view.board
        facts = self.rules.hooks.apply("facts", {"facts": tuple(self.facts(view)), "view": view})
        wild = by_rank(self.meld_rules_at(board).wild.intersection(self.pack))
        scores = (ScoreRow("Score", board.scores),)
        table = Table(self._zones(view, voice), scores, facts, wild=wild)
        if view.seat != board.turn or board.phase == "over" or any(board.due):
            return table
        moves = self.moves(view)
        actions = [self._aimed(self.action_for(view, m, voice), m, table.zones) for m in moves]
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
                label, key = kind.verb.capitalize(), self._own_keys[kind]
                forms.append(Action(f"{kind.verb} {{}}", label, key, final=kind.final))
        return tuple(forms)

    def action_for(self, view: View, move: Move, voice: Voice) -> Action:
        action = Wording(self, view, voice, self.pile_kind).action(move)
        if not action.final and (why := self._why_it_ends_the_hand(view.board, move)):
            action = replace(action, final=True, cost=f"{action.cost} {why}".strip())
        return replace(action, key=(keys.USUAL_KEYS | self._own_keys).get(type(move), ""))

    def _why_it_ends_the_hand(self, board: Board, move: Move) -> str:
        """A sentence, for a move that ends the hand although nobody goes out."""
        return ""

    def working(self, events: Sequence[Event]) -> Sequence[ScoreRow]:
        rows: dict[str, list[int]] = defaultdict(lambda: [0] * self.rules.seats)
        for counted in (event for event in events if isinstance(event, Counted)):
            for seat, (label, points) in product(counted.seats, counted.items):
                rows[label[:1].upper() + label[1:]][seat - 1] += points
        return [ScoreRow(label, tuple(points)) for label, points in rows.items()]

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        solving.require_in_pack(self.pack, cards, against)
        rules = self.meld_rules_at(self.start().board)
        return solving.best_solution(rules, self.value, tuple(cards), against)

    def forms(self, view: View) -> tuple[Action, ...]:
        return (Action("meld {}", "Meld", "m"),) if view.board.phase == "play" else ()

    def hand_note(self, view: View) -> str:
        return f"{sum(map(self.value, view.hand))} points"

    def pile_note(self, view: View) -> str:
        return ""


def _is_a_card(word: str) -> bool:
    """Whether a word was meant for one, even if it is misspelt."""
    return len(word) <= 2 or word == "joker" or not word.replace("-", "").isalpha()
