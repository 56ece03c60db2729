"""Every word that a table shows in a whole game: its labels, prompts, hints and refusals."""

import random
import re
from typing import NamedTuple

import rummy
from rummy import Card, IllegalMoveError, Voice, buttons_for

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
# Short games, which still have all that is particular to each.
SHORT = {
    "gin": {"rules": {"target": 40}, "variants": ["oklahoma", "joker"]},
    "basic": {"rules": {"target": 40}},
    "rummy500": {"rules": {"target": 150, "call-rummy": True}},
    "canasta": {"rules": {"target": 1000}},
    "indian": {"rules": {"target": 60}},
    "contract": {"rules": {"hands": 3}},
    "manipulation": {"rules": {"hands": 1}},
    "hand-and-foot": {"rules": {"hands": 1}},
    "kalooki": {"rules": {"target": 40}},
    "phases": {"rules": {"hands": 2}},
    "romme": {"rules": {"hands": 1}},
    "samba": {"rules": {"target": 1000}},
    "shanghai": {"rules": {"hands": 2}},
    "three-thirteen": {"rules": {"hands": 4}},
}
NOTATION = re.compile(
    r"""\b(?:[2-9TAJQK][cdhs]|Jk)\b(?<!\bAs)(?!\w)  # a card as it is typed
    | \b[Ll]ayoff\b | \busing\ \d | \b(?:on|meld|lift|take)\ (?:\d+|R\d)\b(?!\ cards|[♣♦♥♠])
    | \w=\w | \bas\ T\b | \bp\d\b | [{}`] | \b(?:no-buys|big-gin|last-in)\b
    """,
    re.VERBOSE,
)


class Sight(NamedTuple):
    """What a player sees at one moment. `remark` is a hint or a refusal."""

    scene: rummy.Scene
    buttons: list
    remark: str = ""
    readings: tuple = ()
    hand: rummy.Zone | None = None

    def words(self):
        table = self.scene.table
        zones = [*table.zones, *filter(None, [self.hand])]
        groups = [group for zone in zones for group in zone.groups]
        yield from (table.prompt, table.outcome, self.remark, *table.facts, *self.scene.news)
        yield from (button.label for button in self.buttons)
        for action in (*table.actions, *self.readings):
            yield from (action.label, action.cost)
        for part in (*zones, *groups):
            yield from (part.label, part.note)


def walk(game, seed=1):
    """Seat 1 fumbles at each of its turns, and then plays as the coach says."""
    seats = rummy.installed().game_class(game).seats[0]
    players = ["human:Ann", *["normal"] * (seats - 1)]
    session = rummy.start(game, players, seed=seed, paced=True, **SHORT[game])
    session.voice, chance = Voice(NAMES[:seats], Card.with_symbol), random.Random(seed)
    while not session.finished:
        if session.hand:
            yield Sight(scene := session.scene(1), buttons_for(scene.table))
        if session.stage == "play" and session.awaited:
            yield from fumbling(session, chance)
        elif not session.advance():
            session.ready(1)
    yield Sight(session.scene(1), [])


def fumbling(session, chance):
    scene, hint = session.scene(1), session.hint(1)
    table, held = scene.table, list(scene.table.hand_of(1).cards)
    yield Sight(scene, buttons_for(table, (), len(hint.cards), hint.action), hint.text)
    places = [
        (number, place)
        for number, zone in enumerate(table.zones)
        for place in range(len(zone.groups))
        if zone.kind != "hand"
    ]
    chance.shuffle(held)
    for picks in ([], held[:1], held[:3], [card for card in hint.cards if card in held]):
        for at in (None, chance.choice(places)):
            try:
                found = session.readings(1, picks, at)
            except IllegalMoveError as error:
                yield Sight(scene, buttons_for(table, (), len(picks)), str(error))
            else:
                yield Sight(scene, buttons_for(table, found, len(picks)), readings=tuple(found))
    yield Sight(scene, buttons_for(table), hand=session.judge(1, [held[:3], held[3:5]]))
    session.play(1, hint.move)
