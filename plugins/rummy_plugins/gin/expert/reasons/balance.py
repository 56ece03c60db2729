"""A reason's last word: by how much the better move comes out ahead."""

from rummy import counted
from rummy_plugins.gin.expert.plans import TurnPlan
from rummy_plugins.gin.expert.reasons.facts import Teller
from rummy_plugins.gin.expert.reasons.knocking import Knocking
from rummy_plugins.gin.expert.worth import chance_in_a_point

# In points.
_CLOSE = 3
# Once a side needs no more than one good hand, the game matters more than the points.
_ONE_GOOD_HAND = 50


def balance(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Between a knock and playing on, it gives a figure for each."""
    lead = ours.value - other.value
    if ours.knocks != other.knocks and lead >= 1:
        if min(teller.observation.own_need, teller.observation.their_need) > _ONE_GOOD_HAND:
            return _in_points(teller, ours, other)
        if words := _in_games(teller, ours, other):
            return words
    gain = f"about {counted(round(lead), 'point')}" if lead >= 1 else "a little"
    opening = "it is close, but on balance" if round(lead) < _CLOSE else "on balance"
    return f"{opening} the coach expects it to do {gain} better"


def _in_points(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    knock, playing_on = (ours, other) if ours.knocks else (other, ours)
    now = round(Knocking(teller.judgement, teller.voice, knock).average())
    later = now + round(playing_on.value - knock.value)
    figures = f"{now:+} points from knocking now, and {later:+} from playing on"
    opening = "it is close: " if abs(later - now) < _CLOSE else ""
    return f"{opening}counting wins and losses, the coach expects about {figures}"


def _in_games(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """It is empty if the coach cannot tell the two chances of winning apart."""
    best = teller.judgement.chance_of_winning()
    if best is None:
        return ""
    needs = teller.observation.own_need, teller.observation.their_need
    lost = float(chance_in_a_point(0, *needs)) * (ours.value - other.value)
    own, theirs = round(100 * best), round(100 * (best - lost))
    if not 0 < theirs < own:
        return ""
    now, later = (own, theirs) if ours.knocks else (theirs, own)
    figures = f"{now}% of the time by knocking now, and {later}% by playing on"
    return f"at this score, the coach expects you to win in the end about {figures}"
