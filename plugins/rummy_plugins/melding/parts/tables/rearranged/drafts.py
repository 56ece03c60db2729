"""A turn in the making. The steps change only the player's own copy of the table."""

from collections import Counter
from itertools import chain

from rummy import Action, IllegalMoveError, Voice, format_cards
from rummy_plugins.melding.events import Drafted
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.melds.rearranging import as_meld
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Lay
from rummy_plugins.melding.parts.tables.rearranged.changes import NOTHING_PLAYED, change
from rummy_plugins.melding.parts.tables.rearranged.moves import Lift, Rearrange, Shift
from rummy_plugins.melding.parts.tables.table import meld_number
from rummy_plugins.melding.state import View

HAND_ALONE = "a first play is new melds from the hand alone"


def before_the_draft(view: View) -> Drafted:
    """The hand and the table as they really are."""
    return view.board.before_draft or Drafted(view.hand, view.board.melds)


def step(
    rules: MeldRules, view: View, move: Lay | Lift | Shift, may_use_the_table: bool
) -> Drafted:
    """The hand and the table after one step. It may leave a meld broken, but not past mending."""
    hand = view.hand
    melds = list(view.board.melds)

    def index(name: str) -> int:
        number = meld_number(view.board.melds, name)
        if number <= len(before_the_draft(view).melds) and not may_use_the_table:
            raise IllegalMoveError(HAND_ALONE)
        return number - 1

    if isinstance(move, Lift):
        hand += melds.pop(index(str(move.number))).cards
        return Drafted(tuple(sorted(hand)), tuple(melds))
    if isinstance(move, Shift):
        source = index(str(move.number))
        if move.card not in melds[source].cards:
            raise IllegalMoveError(f"{move.card} is not in that meld")
        melds[source] = as_meld(rules, without(melds[source].cards, [move.card]))
        hand = tuple(sorted((*hand, move.card)))
        plays = [] if move.to == "hand" else [Play((move.card,), move.to.replace("new", ""))]
    else:
        plays = list(move.plays)
    for play in plays:
        hand = without(hand, play.cards)
        at = index(play.on) if play.on else len(melds)
        cards = (*melds[at].cards, *play.cards) if play.on else play.cards
        if not rules.could_be_mended(cards):
            raise IllegalMoveError(f"{format_cards(cards)} cannot be in one meld")
        melds[at : at + 1] = [as_meld(rules, cards)]
    return Drafted(hand, tuple(meld for meld in melds if meld.cards))


def lifted(view: View) -> Cards:
    """The cards in the hand that must go back on the table."""
    real = Counter(chain(*(meld.cards for meld in before_the_draft(view).melds)))
    return tuple((real - Counter(chain(*(meld.cards for meld in view.board.melds)))).elements())


def as_play(rules: MeldRules, view: View) -> Rearrange:
    """The whole turn that the steps so far add up to."""
    if cards := lifted(view):
        raise IllegalMoveError(f"{format_cards(cards)} must go back on the table")
    real = [meld.cards for meld in before_the_draft(view).melds]
    play = change(rules, real, [meld.cards for meld in view.board.melds])
    if not play.melds:
        raise IllegalMoveError(NOTHING_PLAYED)
    return play


def lifts(view: View, voice: Voice) -> list[Action]:
    """The steps that bring a whole meld into the hand."""
    found = []
    for place, meld in enumerate(view.board.melds):
        label = f"Lift {voice.cards(meld.cards)}"
        found.append(Action(f"lift {place + 1}", label, "b", "melds", place=place, minor=True))
    return found
