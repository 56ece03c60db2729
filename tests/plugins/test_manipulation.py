import random
from functools import cache
from itertools import chain, combinations
from pathlib import Path

import pytest

import rummy
from rummy import IllegalMoveError, parse_cards, parse_melds
from rummy.testing import check_conformance, position
from rummy_plugins.melding import MeldRules
from rummy_plugins.melding.melds.rearranging import Rearranger
from rummy_plugins.melding.parts.tables.rearranged.changes import change
from tests.cli.test_screen import driven
from tests.plugins.test_basic_and_500 import melds, refused
from tests.screens import resumed, seated

FIRST = "4h 5h 6h 7h 8h Kc Kd Ks 4c 4d 9s Ac 2d Jk"
SECOND = "Ad 3d 5s 8c Tc Qd Ah 2s 6d 9c Jh 7s 3c Js"
OPENED = ["play 4h 5h 6h 7h 8h, Kc Kd Ks", "draw"]


def points(cards):
    return sum(card.rank or 30 for card in cards)


FINDER = Rearranger(MeldRules(), [points([card]) for card in (*rummy.PACK, rummy.JOKER)])
best_table, is_whole = FINDER.best_table, FINDER.is_whole


def deal(*moves):
    table = position("manipulation", [FIRST, SECOND], stock="Qs")
    table.play(*moves)
    return table


@pytest.mark.parametrize("seats", [2, pytest.param(6, marks=pytest.mark.slow)])
def test_the_smallest_and_largest_tables_conform(seats):
    levels = ["hard", "normal", "easy"]
    check_conformance("manipulation", seats=seats, rules={"hands": 1}, bots=levels, games=1)


@cache
def can_all_meld(cards):
    if not cards:
        return True
    return any(
        is_whole((cards[0], *(cards[at] for at in some)))
        and can_all_meld(tuple(card for at, card in enumerate(cards) if at and at not in some))
        for size in (2, 3, 4)
        for some in combinations(range(1, len(cards)), size)
    )


def test_the_solver_equals_brute_force():
    chance, pack = random.Random(1), rummy.installed().new_game("manipulation").pack
    crowded = [card for card in pack if card.rank <= 5 and card.suit != "s"]
    for _ in range(40):
        cards = chance.sample(crowded, 13)
        table, hand = best_table(tuple(cards[:8]), ()), tuple(cards[8:])
        after = best_table(hand, table)
        playable = (
            points(some)
            for size in range(6)
            for some in combinations(hand, size)
            if can_all_meld(tuple(sorted(chain(some, *table))))
        )
        assert all(is_whole(meld) for meld in after)
        assert points(list(chain(*after))) - points(list(chain(*table))) == max(playable)


def test_the_best_play_leaves_alone_what_it_can():
    table = parse_melds("4h 5h 6h, 7h 8h 9h, 4c 5c 6c, 4d 5d 6d, Kc Kd Ks")
    after = best_table(parse_cards("Kh 2s"), table)
    assert str(change(FINDER.rules, table, after)) == "play Kc Kd Kh Ks using 5"


def test_a_first_play_is_worth_thirty_and_comes_from_the_hand_alone():
    refused(deal(), "play 4h 5h 6h 7h", "must be worth 30, not 22")
    deal("play Kc Kd Jk")
    refused(deal(OPENED[0]), "play Kc Kd Ks, 7s 8c 9c using 1", "is not a meld")
    table = position("manipulation", [FIRST, SECOND.replace("Jh", "Kh")])
    table.play(OPENED[0])
    refused(table, "play Kc Kd Kh Ks using 1", "from the hand alone")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("play 4c 4d 4h using 2", "5h 6h 7h 8h must stay on the table"),
        ("play 4c 4d 4h", "4h is not in the hand"),
        ("play 4h 5h 6h 7h 8h using 2", "plays a card from the hand"),
        ("play 4c 4d Jk using 7", "no meld 7"),
        ("lift 1", "a step of a draft"),
        ("pass", "draws, or with no stock passes"),
    ],
)
def test_what_a_turn_may_not_do(move, reason):
    refused(deal(*OPENED), move, reason)


def test_a_play_replaces_only_the_melds_that_it_names():
    table = deal(*OPENED, "play 4c 4d 4h, 5h 6h 7h 8h using 2")
    assert (melds(table), table.turn) == (["Kc Kd Ks", "4c 4d 4h", "5h 6h 7h 8h"], 2)


def test_when_everyone_passes_the_lowest_hand_wins_the_differences():
    table = deal()
    while table.turn:
        held = [points(table.view(seat).hand) for seat in (1, 2)]
        table.play(table.moves()[0])
    assert table.results[0].outcome == "blocked"
    assert table.results[0].points == (held[1] - held[0], held[0] - held[1])


def opened_session():
    Path("game.toml").write_text(
        f'format = 1\ngame = "manipulation"\nplayers = ["Ann", "Bob"]\n[[hands]]\ndealer = 2\n'
        f'dealt = ["{FIRST}", "{SECOND}"]\nmoves = ["p1 {OPENED[0]}", "p2 draw Qs"]\n'
    )
    return rummy.resume(rummy.load("game.toml"), db="library.db")


def test_a_draft_is_private_marks_broken_melds_and_is_logged_as_one_move():
    session = opened_session()
    theirs, lines = session.scene(2), session.record.lines

    def labels():
        (zone,) = [each for each in session.table(1).zones if each.kind == "melds"]
        return [(group.name, group.standing) for group in zone.groups]

    for step in ("lift 2", "meld 4h 4c"):
        session.play(1, step)
    assert labels() == [("1", "meld"), ("2", "broken")]
    with pytest.raises(IllegalMoveError, match="5h 6h 7h 8h must go back"):
        session.play(1, "done")
    session.play(1, "meld 5h 6h 7h 8h")
    with pytest.raises(IllegalMoveError, match="4c 4h is not a meld"):
        session.play(1, "done")
    for step in ("layoff Jk on 2", "undo", "layoff 4d on 2"):
        session.play(1, step)
    assert (session.scene(2), session.record.lines) == (theirs, lines)
    session.play(1, "done")
    assert session.record.entries[len(lines)].move == "p1 play 4c 4d 4h, 5h 6h 7h 8h using 2"
    assert (session.turn, rummy.audit(session.record).ok) == (2, True)


def test_a_draft_can_be_reset_or_left_for_a_draw():
    session = opened_session()
    before = session.table(1)
    for step in ("lift 1", "lift 1", "reset"):
        session.play(1, step)
    assert session.table(1) == before
    session.play(1, "lift 1")
    session.play(1, "draw")
    assert len(session.view(1).board.melds) == 2


@driven
async def test_a_draft_at_the_terminal_table():
    async with seated(resumed(opened_session().id)) as player:
        await player.press("space")
        await player.click("zone 2 1")
        assert "From the table" in player.text
        await player.press("u")
        assert "From the table" not in player.text


def test_easy_never_rearranges_and_the_others_do():
    table = position("manipulation", [FIRST.replace("Jk", "Qh"), SECOND], stock="Qs")
    table.play(*OPENED)
    assert table.ask("easy") == "draw"
    assert table.ask("normal") == table.ask("hard") == "play 4c 4d 4h, 5h 6h 7h 8h using 2"
