"""Reads a reason as a player would, and works out again which move each of its facts favours."""

import re

from rummy import parse_cards
from rummy_plugins.gin import Discard, mask_of

NOTHING_CLEAR = "one thing clearly separates the two"
PRICE = "The price is"

_FIGURES = re.compile(r"(\d+)%? against (\d+)")
_LESS_IS_BETTER = "less deadwood|fewer ways"
_MORE_IS_BETTER = "(next|each) draw"
# Facts without a second figure, by the kind of move that they speak for.
_FOR_A_KNOCK = (
    r"(wins|ends the game at once) about|last turn|(only|no) .*would give gin|go out first|lay off"
    "|too short"
)
_FOR_WAITING = r"is undercut|would give gin|cut your deadwood|may well undercut|dead hand|no hurry"
_FOR_A_HAND = (
    r"the meld|would (make it a set|finish|meld it|give you|lengthen)|still build|laid off"
)
_FOR_A_KIND = {
    "knock": f"{_FOR_A_KNOCK}|is gin|every card melds",
    "take": f"{_FOR_A_KNOCK}|{_FOR_A_HAND}|gives gin,|is safe",
    "discard": f"{_FOR_WAITING}|{_FOR_A_HAND}|is safe",
    "draw": f"{_FOR_WAITING}|you would throw",
}


def facts_in_favour(reason, best):
    """How many of the sentences before any price favour the move `best`."""
    kind = best.split()[0]
    kind = {"pass": "draw", "big-gin": "knock"}.get(kind, kind)
    sentences = reason.partition(PRICE)[0].lower().split(". ")
    return sum(_favours(each, kind) for each in sentences)


def _favours(sentence, kind):
    if figures := _FIGURES.search(sentence):
        own, other = map(int, figures.groups())
        if re.search(_LESS_IS_BETTER, sentence):
            return own < other
        return own > other and bool(re.search(_MORE_IS_BETTER, sentence))
    return bool(re.search(_FOR_A_KIND.get(kind, "least deadwood"), sentence))


def has_false_deadwood(reason, turn, best, played):
    stated = re.search(r"deadwood \((\d+) against (\d+)", reason)
    if not (stated and type(best) is type(played) is Discard):
        return False
    left = [turn.game.solver.deadwood(turn.view.hand ^ 1 << move.card) for move in (best, played)]
    return left != list(map(int, stated.groups()))


def has_false_cards(reason, turn):
    """Whether it calls a card live that was seen, or says that they took one that they did not."""
    live = re.findall(r"live cards? \(([^)]+)\)", reason)
    taken = re.findall(r"opponent took ([^,]+), so", reason)
    return any(mask_of(parse_cards(cards)) & ~turn.view.unseen for cards in live) or any(
        mask_of(parse_cards(cards)) & ~turn.view.board.known for cards in taken
    )
