"""Every option and every hook, in every game, changes play or is refused."""

import random
from functools import cache
from itertools import chain, product

import pytest
from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    IllegalMoveError,
    NotationError,
    SetupError,
    Voice,
    audit,
    installed,
    parse_cards,
)
from rummy.play.match import Match
from rummy.testing import check_conformance
from rummy.testing.parts import set_up
from rummy_plugins.melding import Counted, Discard, Made, Meld, OwnMove
from tests.plugins.test_melding_kit import variant
from tests.rulebooks import GAMES, any_rules, samples
from tests.support import played

SEATS = 4
HANDS = [
    "Qs Ks As 2s 3s 4s 5s 6s 7s 8s 9s 4h 5d 6c",
    "7c 7c 7d 7h 9c 9d 9h Kc Kd Kh 2c 2d Jk Jk",
    "Jk Jk Jk 2c 2d 2h 6h 8h Qh Kh Ah 3c 3s 3c",
    "4h 5h 6h 7h 4s 5s 6s 7s Kc Kd Kh Ks 9d 8c",
    "4h 5h 6h 7c 7d 7s Kc Kd Kh Ks 2s 2s Jk 9d",
    "2c 4c 6c 8d Td Qd Ah 3h 5h 7s 9s Js Kc Kd",
    "4h 5h 6h 7h 4s 5s 6s 7s 4c 5c 6c 7c 9d Ah",
    "4h 5h 6h Jk Jk Qs 2c 9d Kh 8c 3d 7s",
    "7c 7d 7h",
    "3c 3s 3c",
    "Ac 2c 3c",
    "8h",
    "9d",
]
MELDS = [
    *("Jk Jk 7c", "Jk Jk Jk", "Jk 2c 2d", "7c 7d Jk Jk", "7c 7d Jk Jk 2c", "7c 7c 7d", "7c 7d 7h"),
    *("Qs Ks As", "Ks As 2s", "As 2s 3s", "4h 5d 6c", "3c 3s 3c", "Kc Kd Jk", "7c 7d 7h, 9c 9d 9h"),
    *("Kc Kd Kh, 7c Jk Jk", "Kc Kd Kh, Jk Jk 2c", "Kc Kd Kh, 7c 7c 7d", "2s 3s 4s 5s, 6s 7s 8s 9s"),
    *("Kc Kd Kh, Jk 2c 2d", "7c 7d 7h, 9c Jk Jk", "Qh Kh Ah, Jk Jk Jk", "7c 7d 7h, Kc Kd 2c"),
]
TABLES = {
    "runs": [("4h 5h Jk 7h", 0, 4), ("Jh Qh Kh", 0, 11), ("Ac 2c 3c", 0, 1), ("8c 8d Jk", 8, 0)],
    "sets": [("Kc Kd Kh Ks Kc Kd Kh", 13, 0), ("9c 9d 9h 9s 9c 9d 2s", 9, 0), ("8c 8d 8h", 8, 0)],
    "short": [("Kc Kd Kh Ks Kc Kd", 13, 0)],
    "empty": [],
}
# Each of these is obeyed, but comes to the game's usual rule.
THE_SAME = {
    "canasta cards-drawn=1",
    "canasta canastas-to-go-out=1",
    "canasta partners=alternate",  # Four players sit that way as it is.
    "contract card-values=face",
    "contract least-naturals=0",  # A meld has more natural cards than wild ones as it is.
    "contract least-naturals=2",
    "contract shortest-run=4",  # No contract has a shorter one.
    "indian least-naturals=0",  # A wild card counts nothing, melded or not.
    "manipulation opening-counts=stood-for",  # A card counts its rank.
}


@cache
def positions(name):
    """Staged for seat 1, whatever the rules would have let happen before."""
    game = installed().new_game(name, seats=SEATS)
    match = Match(game)
    match.deal(match.next_deal(random.Random(0).sample(game.pack, len(game.pack)), SEATS))
    start = replace(match.state.board, turn=1, claimants=(), due=(0,) * SEATS, cut=None)
    tables = ["sets", "short", "empty"] if name == "canasta" else ["runs", "empty"]
    found = []
    for text, table, owner in product(HANDS, tables, (1, 2)):
        hand = tuple(sorted(parse_cards(text)))
        melds = tuple(
            Meld(owner, cards := parse_cards(meld), (owner,) * len(cards), rank, first)
            for meld, rank, first in TABLES[table]
        )
        state = replace(match.state, hands=(hand, hand, *match.state.hands[2:]))
        sizes = tuple(map(len, state.hands))
        found += stagings(state, replace(start, melds=melds, sizes=sizes), name)
    return found


def stagings(state, board, name):
    hand, down = state.hands[0], frozenset(meld.owner for meld in board.melds)
    phase = "draw" if name == "manipulation" else "play"
    cut = PACK[4] if name == "indian" else None
    drawing = replace(board, phase="draw", started=frozenset({1, 2}), laid_before=down, thrower=4)
    boards = [
        replace(board, phase=phase, taken=hand[0], hand_number=3, melds_this_turn=1),
        replace(board, phase=phase, laid_before=down, aside=((PACK[15],), (), (), (PACK[28],) * 4)),
        replace(board, phase=phase, laid_before=down, owed=hand[-1], hand_number=7),
        replace(board, phase=phase, hand_number=7, scores=(60,) * SEATS, cut=cut),
        replace(board, phase=phase, absent=frozenset({3}), made=(Made(3, "drop", ()),)),
        replace(drawing, pile=parse_cards("3s 8s"), made=(Made(2, "buy", ()),)),
        replace(drawing, pile=(PACK[2], JOKER), absent=frozenset({2}), made=(Made(2, "drop", ()),)),
        replace(drawing, phase="claim", claimants=(1,), resumes=4, pile=parse_cards("8h")),
    ]
    if name == "canasta":
        boards.append(replace(drawing, pile=parse_cards("4s Ks")))
    if name == "contract":
        boards.append(replace(boards[-1], resumes=1))
        theirs = tuple(replace(meld, owner=2) for meld in board.melds[:1])
        boards.append(replace(boards[1], melds=theirs + board.melds[1:]))
    yield from (replace(state, board=each) for each in boards)
    for turnovers in range(4) if not board.melds else ():
        empty = replace(drawing, pile=PACK[5:8], stock_size=0, turnovers=turnovers)
        yield replace(state, stock=(), board=empty)


def outcome(question, *arguments):
    try:
        return question(*arguments)
    except (IllegalMoveError, NotationError):
        return "refused"


def answers(game, name):
    """What a table makes of deals, of totals, and of the positions."""
    start = game.start()
    yield game.pack, start.board.sides
    for number in range(8):
        board = replace(start.board, dealer=1, last_winner=4, hand_number=number)
        for scores in ((70, 0, 0, 0), (9000, 9000, 0, 0), (9000, 9000, 9000, 0), (9000,) * 4):
            scored = replace(start, board=replace(board, scores=scores))
            yield game.deal(scored, game.pack, 1), game.may_rejoin(scored)
            state = replace(positions(name)[0], board=replace(scored.board, sizes=(1,) * SEATS))
            yield game.end_hand(state, "out", 1, [])
    for state in positions(name):
        yield from answers_in(game, state)


def answers_in(game, state):
    board, view = state.board, game.view(state, 1)
    yield game.offered_to(replace(board, turn=4)), game.counts(state, 4)
    for text in chain(map(str, game.moves(view)), typed(view)):
        yield outcome(lambda text=text: game.decide(state, game.parse_move(text)))
    out = replace(state, hands=((), *state.hands[1:]))
    for then in (state, out, replace(state, board=replace(board, idle=99, passes=9))):
        yield game.after(then, 1, Discard(PACK[0]))


def typed(view):
    cards = list(dict.fromkeys(view.hand))
    yield from ("draw", "take", "take 2", "pass", "drop", "buy", "play 4h 5h Jk 7h 8h, Jk Jk Jk")
    yield from (f"{verb} {card}" for verb in ("discard", "declare", "swap") for card in cards)
    yield from (f"layoff {card} on {number}" for card in cards for number in (1, 2))
    yield from (f"{verb} {melds}" for verb in ("meld", "play") for melds in MELDS)


@cache
def usual_answers(name):
    return list(answers(installed().new_game(name, seats=SEATS), name))


def plays_differently(game, name):
    pairs = zip(answers(game, name), usual_answers(name), strict=False)
    return any(ours != usual for ours, usual in pairs)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", ["basic", *(pytest.param(game, marks=pytest.mark.slow) for game in GAMES[1:])]
)
def test_every_option_changes_play_or_is_refused_with_both_sides_named(game):
    without_effect, refusals = set(), {}
    for option in installed().find("game", game).all_options(SEATS):
        for value in set(samples(option)) - {option.default}:
            try:
                table = installed().new_game(game, rules={option.name: value}, seats=SEATS)
            except SetupError as error:
                refusals[option.name, value] = str(error)
                continue
            if not plays_differently(table, game):
                without_effect.add(f"{game} {option.name}={value}")
    assert sorted(without_effect - THE_SAME) == []
    for (name, _), refusal in refusals.items():
        is_a_contradiction = refusal.startswith(f"{name}=") and " contradicts " in refusal
        assert is_a_contradiction or "leave" in refusal or "must be a whole number" in refusal


class Wink(OwnMove):
    verb = "wink"


HOOKS = {
    "pack": lambda self, pack: [card for card in pack if card.rank != 9],
    "card_value": lambda self, card: 40 if card.rank == 12 else None,
    "sides": lambda self: ((1, 2), (3, 4)),
    "opening": lambda self, opening: replace(opening, sizes=(9, 8, 7, 6)),
    "meld_rules": lambda self, meld_rules: replace(meld_rules, sets=False),
    "own_moves": lambda self, moves: (*moves, Wink),
    "take_objection": lambda self: "no",
    "meld_objection": lambda self, meld: "no sevens" if 7 in meld.ranks else None,
    "discard_objection": lambda self, card: "no court cards" if card.rank > 10 else None,
    "going_out_objection": lambda self: "no",
    "hand_counts": lambda self, counts: (*counts, Counted((2,), (("luck", 60),))),
    "winners": lambda self: (2,),
    "facts": lambda self: ("Mind the wine.",),
    "terms": lambda self, terms: replace(terms, natural=700),
}
NO_DISCARDS = {"take_objection", "discard_objection", "own_moves"}


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", GAMES)
def test_every_hook_changes_play_or_is_refused(game):
    specs = installed().find("game", game).hooks
    refused = set()
    for hook in [name for name in dir(specs) if not name.startswith("_")]:
        try:
            _, table = set_up(game, [variant(**{hook: HOOKS[hook]})], None, SEATS)
        except SetupError as error:
            refused.add(hook if "contradicts table=" in str(error) else str(error))
            continue
        scene = table.describe(table.view(positions(game)[0], 1), Voice("ABCD"))
        assert "Mind the wine." in scene.facts or plays_differently(table, game), hook
    assert refused == (NO_DISCARDS if game == "manipulation" else set())


@pytest.mark.one_quick_case
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_any_options_that_go_together_play_to_the_end_and_round_trip(game, seed, tmp_path):
    seats, rules = any_rules(game, random.Random(f"{game} {seed}"))
    players = (["hard", "normal", "easy"] * 3)[:seats]
    record = played(players, game=game, rules=rules | {"hands": 1}, seed=seed)
    (tmp_path / "game.toml").write_text(record.as_history(), encoding="utf-8")
    verdict, again = audit(record), audit(tmp_path / "game.toml")
    assert (verdict.problem, verdict.finished) == (None, True)
    assert (again.problem, again.hands, again.winners) == (None, verdict.hands, verdict.winners)
    assert again.record.header.rules == record.header.rules


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 9))
@pytest.mark.parametrize("game", GAMES)
def test_any_options_that_go_together_conform(game, seed):
    seats, rules = any_rules(game, random.Random(f"{game} {seed}"))
    levels = ["hard", "normal", "easy"]
    if rules.get("last-deal") == "whole-hand" and rules.get("cards-drawn", 1) > 1:
        # Nobody could lay down the whole of a hand that grows on every turn.
        rules["last-deal"] = "plain"
    check_conformance(game, rules=rules, seats=seats, bots=levels, games=1, seed=seed)
