"""Gin's moves in a player's words, and what the seat on turn is asked."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rummy import Action, Card, Move, Voice
from rummy_plugins.gin.rules.moves import BigGin, Discard, Draw, Knock, Pass, Take
from rummy_plugins.gin.rules.referee import Referee
from rummy_plugins.gin.rules.state import View
from rummy_plugins.gin.solving.masks import mask_of

_PROMPTS = {
    "offer": "Take {top} or pass?",
    "stock": "Draw from the stock.",
    "draw": "Draw from the stock, or take {top}?",
    "last-card": "Last chance: take {top} and knock, or pass?",
    "discard": "Discard a card.",
    "knock": "Now knock.",
}


def choice(referee: Referee, view: View, voice: Voice) -> tuple[str, tuple[Action, ...]]:
    """The prompt, and the moves on offer. The best knock has the key."""
    board, moves = view.board, referee.moves(view)
    prompt = [_PROMPTS[board.phase].format(top=voice.cards(board.pile[-1:]))]
    if board.dying and board.phase == "discard":
        prompt.append("It is the hand's last turn.")
    if BigGin() in moves:
        prompt.append("You can go big gin.")
    actions = [action_for(referee, view, move, voice) for move in moves]
    if any(isinstance(move, Knock) for move in moves):
        best = best_knock(referee, view)
        deed = _knocking(referee.solver.deadwood(view.hand ^ 1 << best))
        prompt.append(f"You can {deed} by throwing {voice.card(best)}.")
        place = moves.index(Knock(best))
        actions[place] = replace(actions[place], key="k")
    return " ".join(prompt), tuple(actions)


def action_for(referee: Referee, view: View, move: Move, voice: Voice) -> Action:
    """A legal move as a front end offers it: its label, its key, and what it may cost."""
    board = view.board
    match move:
        case Draw():
            return Action("draw", "Draw", "d", "stock")
        case Take():
            return Action("take", f"Take {voice.cards(board.pile[-1:])}", "t", "pile")
        case Pass() if board.phase == "last-card":
            return Action("pass", "Pass", "p", final=True, cost="Nobody scores this hand.")
        case Pass():
            return Action("pass", "Pass", "p")
        case BigGin():
            return Action("big-gin", "Big gin", "b", final=True)
        case Knock():
            return _knock(referee, view, move, voice)
        case Discard(card):
            return _discard(referee, view, card, voice)
    return Action(str(move), "Show")


def _discard(referee: Referee, view: View, card: Card, voice: Voice) -> Action:
    costs = []
    if referee.solver.wild >> card & 1:
        costs.append(f"It spends a wild card: {voice.card(card)}.")
    if view.board.dying:
        unless = ", unless they take it to knock" if referee.rules["fiftieth-card"] else ""
        costs.append(f"Nobody scores this hand{unless}.")
    action = Action(f"discard {card}", f"Discard {voice.card(card)}", zone="hand", cards=(card,))
    return replace(action, final=view.board.dying, cost=" ".join(costs)) if costs else action


def _knock(referee: Referee, view: View, move: Knock, voice: Voice, how: str = "") -> Action:
    solver, kept = referee.solver, view.hand ^ 1 << move.card
    if move.melds is None:
        deadwood = solver.deadwood(kept)
    else:
        deadwood = solver.points(kept) - sum(solver.points(mask_of(meld)) for meld in move.melds)
    label = f"{_knocking(deadwood).capitalize()}{how}, throwing {voice.card(move.card)}"
    action = Action(str(move), label, cards=(move.card,), final=True)
    if not deadwood:
        return action
    highest = deadwood - 1 if referee.rules["ties"] == "push" else deadwood
    return replace(action, cost=f"You are undercut if they are left with {highest} or less.")


def _knocking(deadwood: int) -> str:
    return f"knock with {deadwood}" if deadwood else "go gin"


def knocks_with_groups(
    referee: Referee, view: View, groups: Sequence[Sequence[Card]], voice: Voice
) -> Iterator[Action]:
    """Each knock, showing those of the groups that are melds once its card is thrown."""
    for card in (move.card for move in referee.moves(view) if isinstance(move, Knock)):
        kept = [list(group) for group in groups]
        holding_it = [group for group in kept if card in group]
        if holding_it:
            holding_it[-1].remove(card)
        melds = tuple(tuple(group) for group in kept if referee.solver.is_meld(mask_of(group)))
        yield _knock(referee, view, Knock(card, melds), voice, " as arranged")


def best_knock(referee: Referee, view: View) -> Card:
    """The card to throw: one that allows a knock, if any does."""
    knocks = mask_of(move.card for move in referee.moves(view) if isinstance(move, Knock))
    _, card = referee.solver.best_discard(view.hand, knocks or view.discardable)
    return card
