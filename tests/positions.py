"""A session whose first hand is dealt to order."""

from collections import Counter
from unittest.mock import patch

import rummy
from rummy import parse_cards
from rummy.play.match import Match
from tests.walking import NAMES


def seated_with(game, *hands, turned="", stock="", draws=False, players=None, **table):
    """People, of whom seat 1 is to play. Any seat with no hand given gets what is left.

    With `draws`, seat 1 has drawn.
    """
    seats = len(players) if players else rummy.installed().game_class(game).seats[0]
    deal = Match.next_deal

    def next_deal(match, deck=None, lot=None):
        if match.hand or deck:
            return deal(match, deck, lot)
        return deal(match, _stacked(match, deal, hands, f"{turned} {stock}", turned), seats)

    with patch.object(Match, "next_deal", next_deal):
        players = players or [f"human:{name}" for name in NAMES[:seats]]
        session = rummy.start(game, players, seed=1, **{"paced": True} | table)
        while session.stage == "phrase" and not session.advance():
            session.add_phrase("staged")
    while draws and not any(each.zone == "hand" for each in session.table(1).actions):
        session.play(session.awaited[0], "pass" if session.awaited != [1] else "draw")
    return session


def _stacked(match, deal, hands, on_top, turned):
    dealt = deal(match, match.game.pack, match.game.rules.seats).events[0]
    given = [list(parse_cards(hand)) for hand in hands]
    named = Counter(parse_cards(" ".join([*hands, on_top])))
    # Threes and wild cards go last, where they start no rule of their own.
    rest = sorted((Counter(match.game.pack) - named).elements(), key=lambda c: (c.rank < 4, c.suit))
    deck = []
    for cards, usual in zip([*given, *[[]] * len(dealt.hands)], dealt.hands, strict=False):
        deck += [*cards, *(rest.pop(0) for _ in usual[len(cards) :])]
    if not turned:
        deck += [rest.pop(0) for _ in dealt.upcards]
    return [*deck, *parse_cards(on_top), *rest]
