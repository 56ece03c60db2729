"""A seat's gin table for front ends, and the short forms that may be typed at it."""

from collections.abc import Iterator, Sequence

from rummy import (
    HIDDEN,
    Action,
    Card,
    Group,
    Move,
    NotationError,
    ScoreRow,
    Table,
    Voice,
    Zone,
    parse_card,
)
from rummy_plugins.gin.events import Knocked, Showed
from rummy_plugins.gin.masks import by_rank, mask_of
from rummy_plugins.gin.moves import (
    VERBS,
    BigGin,
    Discard,
    Draw,
    Knock,
    Pass,
    Take,
    parse_move,
    split_verb,
)
from rummy_plugins.gin.narration import limit_in_words
from rummy_plugins.gin.referee import Referee
from rummy_plugins.gin.state import Board, View

MOVE_HELP = """\
draw, or d        Draw from the stock.
take, or t        Take the top discard.
pass, or p        Decline the first upcard.
7h                Discard that card; `discard 7h` does the same.
knock, or k       Knock with the best discard. With no deadwood left, it is gin.
knock 7h          Knock, throwing that card.
knock 7h melds 2s 3s 4s, 6c 6d 6h
                  Knock, showing a layout of your choice.
big-gin, or b     Lay down a hand in which every card melds, with no discard."""


def describe(referee: Referee, view: View, voice: Voice) -> Table:
    board = view.board
    playing = [seat for seat in (board.first, board.second) if seat]
    zones = [_other_hand(referee, board, seat, voice) for seat in playing if seat != view.seat]
    zones.append(Zone("stock", "Stock", (Group((HIDDEN,) * board.stock_size),)))
    zones.append(Zone("pile", "Top discard", (Group(board.pile),)))
    if view.seat in playing:
        zones.append(_own_hand(referee, view, voice))
    facts: tuple[str, ...] = (
        limit_in_words(board.knock_limit, board.awaits_limit),
        f"Game to {referee.rules['target']}" if referee.rules["target"] else "Running score",
    )
    if wild := by_rank(referee.solver.wild & board.pack):
        facts += (f"Wild: {voice.cards(wild)}",)
    if view.seat and view.seat not in playing:
        facts += ("You sit out this hand",)
    if view.seat != board.turn or board.phase in ("show", "over"):
        return Table(tuple(zones), _scores(board), facts)
    prompt, actions = _choice(referee, view, voice)
    return Table(tuple(zones), _scores(board), facts, prompt, actions)


def _scores(board: Board) -> tuple[ScoreRow, ...]:
    columns = board.sheet.columns
    if len(columns) == 1:
        return (ScoreRow("Score", columns[0].points),)
    return tuple(
        ScoreRow(f"Column {number}{' (closed)' if column.winner else ''}", column.points)
        for number, column in enumerate(columns, 1)
    )


def _kind(meld: tuple[Card, ...], wild: int) -> str:
    ranks = [card.rank for card in meld if not wild >> card & 1]
    return "Meld" if len(ranks) == 1 else "Set" if ranks[0] == ranks[1] else "Run"


def _groups(
    wild: int,
    melds: tuple[tuple[Card, ...], ...],
    loose: tuple[Card, ...],
    layoffs: tuple[Card, ...] = (),
) -> tuple[Group, ...]:
    groups = [Group(meld, _kind(meld, wild)) for meld in melds]
    groups += [Group(layoffs, "Laid off"), Group(loose, "Loose")]
    return tuple(group for group in groups if group.cards)


def _laid_down(referee: Referee, board: Board, seat: int | None, voice: Voice) -> Zone | None:
    shown: Knocked | Showed | None
    for shown in (board.knock, board.defence):
        if shown and shown.seat == seat:
            groups = _groups(
                referee.solver.wild, shown.melds, shown.loose, getattr(shown, "layoffs", ())
            )
            return Zone("hand", voice.name(shown.seat), groups, seat, f"deadwood {shown.deadwood}")
    return None


def _other_hand(referee: Referee, board: Board, seat: int, voice: Voice) -> Zone:
    size = board.sizes[seat - 1] + (seat == board.turn and board.phase in ("discard", "knock"))
    hidden = Zone("hand", voice.name(seat), (Group((HIDDEN,) * size),), seat)
    return _laid_down(referee, board, seat, voice) or hidden


def _own_hand(referee: Referee, view: View, voice: Voice) -> Zone:
    assert view.seat is not None
    layout = referee.solver.layout(view.hand)
    groups = _groups(
        referee.solver.wild, referee.solver.cards_in(layout.melds), by_rank(layout.loose)
    )
    note = f"deadwood {layout.deadwood}"
    held = Zone("hand", voice.name(view.seat), groups, view.seat, note, view.drawn)
    return _laid_down(referee, view.board, view.seat, voice) or held


def _choice(referee: Referee, view: View, voice: Voice) -> tuple[str, tuple[Action, ...]]:
    board = view.board
    if board.phase in ("discard", "knock"):
        return _discard_choice(referee, view, voice)
    top = voice.cards(board.pile[-1:])
    offered = {
        Draw: Action("draw", "Draw", "d", "stock"),
        Take: Action("take", f"Take {top}", "t", "pile"),
        Pass: Action("pass", "Pass", "p"),
    }
    prompts = {
        "offer": f"Take {top} or pass?",
        "stock": "Draw from the stock.",
        "draw": f"Draw from the stock, or take {top}?",
        "last-card": f"Last chance: take {top} and knock, or pass?",
    }
    return prompts[board.phase], tuple(offered[type(move)] for move in referee.moves(view))


def _discard_choice(referee: Referee, view: View, voice: Voice) -> tuple[str, tuple[Action, ...]]:
    best = _best_knock(referee, view)
    prompt = ["Discard a card." if view.board.phase == "discard" else "Now knock."]
    if view.board.dying and view.board.phase == "discard":
        prompt.append("It is the hand's last turn.")
    actions = []
    for move in referee.moves(view):
        match move:
            case BigGin():
                prompt.append("You can go big gin.")
                actions.append(Action("big-gin", "Big gin", "b", final=True))
            case Knock(card):
                deed = _knocking(referee.solver.deadwood(view.hand ^ 1 << card))
                label = f"{deed.capitalize()}, throwing {voice.card(card)}"
                key = "k" if card == best else ""
                actions.append(Action(str(move), label, key, cards=(card,), final=True))
                if card == best:
                    prompt.append(f"You can {deed} by throwing {voice.card(card)}.")
            case Discard(card):
                label = f"Discard {voice.card(card)}"
                actions.append(Action(str(move), label, zone="hand", cards=(card,)))
    return " ".join(prompt), tuple(actions)


def _knocking(deadwood: int) -> str:
    return f"knock with {deadwood}" if deadwood else "go gin"


def as_arranged(
    referee: Referee, view: View, groups: Sequence[Sequence[Card]], voice: Voice
) -> Iterator[Action]:
    """Each knock, showing those of the groups that are melds once its card is thrown."""
    solver = referee.solver
    for card in (move.card for move in referee.moves(view) if isinstance(move, Knock)):
        kept = [list(group) for group in groups]
        next((group for group in reversed(kept) if card in group), [card]).remove(card)
        melds = tuple(tuple(group) for group in kept if solver.is_meld(mask_of(group)))
        left = solver.points(view.hand ^ 1 << card) - sum(solver.points(mask_of(m)) for m in melds)
        label = f"{_knocking(left).capitalize()} as arranged, throwing {voice.card(card)}"
        yield Action(str(Knock(card, melds)), label, cards=(card,), final=True)


def _best_knock(referee: Referee, view: View) -> Card:
    """The card to throw: one that allows a knock, if any does."""
    knocks = mask_of(move.card for move in referee.moves(view) if isinstance(move, Knock))
    return referee.solver.best_discard(view.hand, knocks or view.discardable)[1]


_SHORT_VERBS = {
    "t": "take",
    "p": "pass",
    "k": "knock",
    "b": "big-gin",
    "throw": "discard",
}


def interpret(referee: Referee, view: View, text: str) -> Move:
    typed, rest = split_verb(text)
    verb = _SHORT_VERBS.get(typed, typed)
    if verb == "d":
        verb = "discard" if rest else "draw"
    if (
        verb not in VERBS
        and not rest
        and (len(verb) <= 2 or verb == "joker" or verb[0].isdigit() or not verb.isalpha())
    ):
        card = parse_card(verb)
        wanted = view.board.phase in ("offer", "draw", "last-card") and card == view.board.pile[-1]
        return Take(card) if wanted else Discard(card)
    if verb == "discard" and not rest:
        raise NotationError("name the card to discard, as in 7h")
    if verb in ("knock", "gin") and not rest:
        rest = str(_best_knock(referee, view))
    return parse_move(f"{verb} {rest}")
