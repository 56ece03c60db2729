"""Chooses the facts that matter most, and joins them."""

from typing import Any

from rummy import Move, Voice
from rummy_plugins.melding.bots.coaching.assessment import Assessment
from rummy_plugins.melding.bots.coaching.reasons.concealed import ConcealedContrast
from rummy_plugins.melding.bots.coaching.reasons.contrast import Contrast
from rummy_plugins.melding.bots.coaching.reasons.points import PointsContrast
from rummy_plugins.melding.bots.coaching.reasons.race import RaceContrast
from rummy_plugins.melding.bots.coaching.reasons.rearranged import RearrangedContrast
from rummy_plugins.melding.bots.coaching.reasons.sides import SidesContrast
from rummy_plugins.melding.bots.judges.concealed import Concealed
from rummy_plugins.melding.bots.judges.judge import Judge
from rummy_plugins.melding.bots.judges.points import Points
from rummy_plugins.melding.bots.judges.race import Race
from rummy_plugins.melding.bots.judges.rearranged import Rearranged
from rummy_plugins.melding.bots.judges.sides import Sides
from rummy_plugins.melding.moves import Discard
from rummy_plugins.melding.parts.claims import Buy
from rummy_plugins.melding.parts.ending import Drop

NOTHING_CLEAR = "no one thing clearly separates the two"
_CONTRASTS: dict[type[Judge], type[Contrast[Any]]] = {
    Race: RaceContrast,
    Concealed: ConcealedContrast,
    Points: PointsContrast,
    Sides: SidesContrast,
    Rearranged: RearrangedContrast,
}
_MOST_FACTS = 2
# A fact is left out if it weighs less than this share of the weightiest.
_LEAST_SHARE = 0.2


def reason(assessment: Assessment, voice: Voice, instead_of: Move | None) -> str:
    """Why the best move is good or, given another, why it is better than that one."""
    if not assessment.can_weigh(assessment.best):
        return "this move of the game's own is likely to lighten the hand, or to win it"
    other = assessment.as_chosen(instead_of) if instead_of else assessment.rival()
    if other is None:
        return "nothing else is possible"
    if not assessment.can_weigh(other):
        return "the coach cannot weigh a move of the game's own"
    contrast = _contrast(assessment, voice, other)
    facts = _facts(contrast)
    if instead_of is None:
        return _as_a_hint(contrast, facts)
    return "; ".join(facts[:_MOST_FACTS]) or NOTHING_CLEAR


def _as_a_hint(contrast: Contrast[Any], facts: list[str]) -> str:
    """The player has named no other move, so a fact about another discard says which it is."""
    own = contrast.in_itself()
    facts = [fact for fact in facts if fact != own]
    if facts and isinstance(contrast.better, Discard) and isinstance(contrast.worse, Discard):
        facts = [f"compared with throwing {contrast.card(contrast.worse.card)}, {facts[0]}"]
    told = [fact for fact in (own, *facts) if fact][:_MOST_FACTS]
    return "; ".join(told) or "no other move is clearly better"


def _contrast(assessment: Assessment, voice: Voice, other: Move) -> Contrast[Any]:
    return _CONTRASTS[type(assessment.judge)](assessment.judge, voice, assessment.best, other)


def _facts(contrast: Contrast[Any]) -> list[str]:
    if going_out := contrast.going_out():
        return [going_out]
    tellers, advantages = contrast.tellers(), contrast.advantages()
    most = max((worth for _, worth in advantages), default=0)
    weighty = [term for term, worth in advantages if worth >= _LEAST_SHARE * most]
    # What a move does for one's own hand is told before a guess at someone else's.
    if "feeding" in weighty:
        weighty.remove("feeding")
        weighty.append("feeding")
    facts = [tellers[term]() for term in weighty if term in tellers]
    return list(dict.fromkeys(filter(None, facts)))


def kind_of_mistake(assessment: Assessment, move: Move) -> str:
    """Which of the habits a worse move belongs to, or its verb if it cannot be weighed."""
    move, best = assessment.as_chosen(move), assessment.best
    if not (assessment.can_weigh(move) and assessment.can_weigh(best)):
        return str(move).split()[0]
    for kind in (Drop, Buy):
        if isinstance(move, kind) or isinstance(best, kind):
            return kind.verb
    if assessment.judge.view.board.phase != "play" and assessment.judge.know.book.has_pile:
        return "take"
    return _kind_after_the_draw(_contrast(assessment, Voice([]), move))


def _kind_after_the_draw(contrast: Contrast[Any]) -> str:
    if contrast.going_out():
        return "going out too late"
    if "going out" in contrast.theirs.terms:
        return "going out too soon"
    if contrast.wild_card_kept():
        return "wild card"
    if isinstance(contrast.better, Discard) and isinstance(contrast.worse, Discard):
        terms = [term for term, _ in contrast.advantages()]
        return "feeding" if terms and terms[0] == "feeding" else "discard"
    ours, theirs = contrast.laid(contrast.ours), contrast.laid(contrast.theirs)
    if ours and theirs:
        return "choice of melds"
    return "melding too late" if ours else "melding too soon"
