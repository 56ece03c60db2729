"""A seat's gin table for front ends, and the short forms that may be typed at it."""

from msgspec.structs import replace

from rummy import (
    HIDDEN,
    JOKER,
    Group,
    Move,
    NotationError,
    ScoreRow,
    Table,
    Voice,
    Zone,
    parse_card,
)
from rummy_plugins.gin.rules.dealing import facts_of_the_deal
from rummy_plugins.gin.rules.events import Knocked, Showed
from rummy_plugins.gin.rules.moves import (
    VERBS,
    Discard,
    Take,
    parse_move,
    split_verb,
)
from rummy_plugins.gin.rules.partnership import has_partners, round_so_far
from rummy_plugins.gin.rules.referee import Referee
from rummy_plugins.gin.rules.state import STOCK_FLOOR, Board, View
from rummy_plugins.gin.showing.actions import best_knock, choice
from rummy_plugins.gin.showing.groups import laid_out, where_laid
from rummy_plugins.gin.showing.narration import death_in_words, limit_in_words
from rummy_plugins.gin.solving.masks import by_rank

MOVE_HELP = """\
draw, or d        Draw from the stock.
take, or t        Take the top discard.
pass, or p        Decline the first upcard.
7h                Discard that card; `discard 7h` does the same.
knock, or k       Knock with the best discard. With no deadwood left, it is gin.
knock 7h          Knock, throwing that card.
knock 7h melds 2s 3s 4s, 6c 6d 6h
                  Knock, showing melds of your choice.
big-gin, or b     Lay down a hand in which every card melds, with no discard."""


def describe(referee: Referee, view: View, voice: Voice) -> Table:
    """All that a front end draws for a seat, with its prompt and its moves if it is on turn."""
    board, solver = view.board, referee.solver
    wild = by_rank(solver.wild & board.pack)
    if solver.wild >> JOKER & 1:
        wild += (JOKER,)
    zones = _zones(referee, view, voice)
    facts = _facts(referee, view, voice)
    table = Table(zones, _scores(board), facts, wild=wild, outcome=_outcome(board))
    if view.seat != board.turn or board.phase in ("show", "over"):
        return table
    prompt, actions = choice(referee, view, voice)
    return replace(table, prompt=prompt, actions=actions)


def _zones(referee: Referee, view: View, voice: Voice) -> tuple[Zone, ...]:
    board = view.board
    playing = [seat for seat in (board.first, board.second) if seat]
    zones = [_other_hand(referee, board, seat, voice) for seat in playing if seat != view.seat]
    zones.append(Zone("stock", "Stock", (Group((HIDDEN,) * board.stock_size),)))
    zones.append(Zone("pile", "Top discard", (Group(board.pile),)))
    if view.seat in playing:
        zones.append(_own_hand(referee, view, voice))
    return tuple(zones)


def _facts(referee: Referee, view: View, voice: Voice) -> tuple[str, ...]:
    board, rules = view.board, referee.rules
    facts = [
        limit_in_words(board.knock_limit, board.awaits_limit),
        f"Game to {rules['target']}" if rules["target"] else "Running score",
    ]
    if wild := by_rank(referee.solver.wild & board.pack):
        facts.append(f"Wild: {voice.cards(wild)}")
    if board.hand_number and has_partners(rules):
        facts.append(round_so_far(board, voice))
    if view.seat and view.seat not in (board.first, board.second):
        facts.append("You sit out this hand")
    return facts_of_the_deal(rules, referee.solver, board, tuple(facts))


def _scores(board: Board) -> tuple[ScoreRow, ...]:
    columns = board.sheet.columns
    if len(columns) == 1:
        return (ScoreRow("Score", columns[0].points),)
    return tuple(
        ScoreRow(f"Column {number}{' (closed)' if column.winner else ''}", column.points)
        for number, column in enumerate(columns, 1)
    )


def _outcome(board: Board) -> str:
    """Why a hand is dead. It is empty for any other, and for one that was only written down."""
    if not board.dead or not (board.knock or board.dying):
        return ""
    if board.knock:
        return death_in_words("tie")
    return death_in_words("stock" if board.stock_size <= STOCK_FLOOR else "takes")


def _laid_down(referee: Referee, board: Board, seat: int | None, voice: Voice) -> Zone | None:
    shown: Knocked | Showed | None = board.knock
    if not (shown and shown.seat == seat):
        shown = board.defence
    if not (shown and shown.seat == seat):
        return None
    groups = laid_out(referee.solver, shown.melds, shown.loose)
    if isinstance(shown, Showed) and board.knock:
        laid_off = [
            Group(cards, "Laid off", note=f"on {voice.cards(meld)}")
            for meld, cards in where_laid(referee.solver, board.knock.melds, shown.layoffs)
        ]
        groups = (*groups[: len(shown.melds)], *laid_off, *groups[len(shown.melds) :])
    return Zone("hand", voice.name(shown.seat), groups, seat, f"deadwood {shown.deadwood}")


def _other_hand(referee: Referee, board: Board, seat: int, voice: Voice) -> Zone:
    size = board.sizes[seat - 1]
    if seat == board.turn and board.phase in ("discard", "knock"):
        size += 1
    hidden = Zone("hand", voice.name(seat), (Group((HIDDEN,) * size),), seat)
    return _laid_down(referee, board, seat, voice) or hidden


def _own_hand(referee: Referee, view: View, voice: Voice) -> Zone:
    assert view.seat is not None
    layout = referee.solver.layout(view.hand)
    groups = laid_out(referee.solver, referee.solver.cards_in(layout.melds), by_rank(layout.loose))
    note = f"deadwood {layout.deadwood}"
    held = Zone("hand", voice.name(view.seat), groups, view.seat, note, view.drawn)
    return _laid_down(referee, view.board, view.seat, voice) or held


_SHORT_VERBS = {
    "t": "take",
    "p": "pass",
    "k": "knock",
    "b": "big-gin",
    "throw": "discard",
}


def read_typed(referee: Referee, view: View, text: str) -> Move:
    """Read a move as a player types it, which may be a letter or a card alone."""
    typed, rest = split_verb(text)
    verb = _SHORT_VERBS.get(typed, typed)
    if verb == "d":
        verb = "discard" if rest else "draw"
    if verb not in VERBS and not rest and _looks_like_a_card(verb):
        card = parse_card(verb)
        wanted = view.board.phase in ("offer", "draw", "last-card") and card == view.board.pile[-1]
        return Take(card) if wanted else Discard(card)
    if verb == "discard" and not rest:
        raise NotationError("name the card to discard, as in 7h")
    if verb in ("knock", "gin") and not rest:
        rest = str(best_knock(referee, view))
    return parse_move(f"{verb} {rest}")


def _looks_like_a_card(word: str) -> bool:
    return len(word) <= 2 or word == "joker" or word[0].isdigit() or not word.isalpha()
