"""A player's hand as they have grouped it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from rummy.cards import Card, by_rank
from rummy.display.scenes import describe
from rummy.errors import IllegalMoveError, blame
from rummy.model.abilities.presenter import Presenter
from rummy.model.table import Group, Voice, Zone
from rummy.play.match import Match


def judged(match: Match, seat: int, groups: Sequence[Sequence[Card]], voice: Voice) -> Zone:
    """The seat's hand in these groups. Any cards that they leave out make a last one."""
    hand = describe(match.game, match.state, seat, voice).hand_of(seat)
    if hand is None:
        raise IllegalMoveError("you have no cards in this hand")
    require_held(chain(*groups), hand.cards, voice)
    rest = (Counter(hand.cards) - Counter(chain(*groups))).elements()
    own = [tuple(cards) for cards in (*groups, by_rank(rest)) if cards]
    # A game that does not judge still has names for the groups that it would have made.
    labels = {by_rank(group.cards): group.label for group in hand.groups}
    named = replace(hand, groups=tuple(Group(each, labels.get(by_rank(each), "")) for each in own))
    with blame(match.culprit):
        return Presenter.of(match.game).judge_groups(match.view(seat), named, voice)


def require_held(named: Iterable[Card], held: Iterable[Card], voice: Voice) -> None:
    """Refuse cards that are not among those held."""
    if not_held := Counter(named) - Counter(held):
        raise IllegalMoveError(f"the hand does not hold {voice.cards(not_held.elements())}")
