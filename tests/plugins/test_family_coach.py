import random
import re

import pytest

import rummy
from rummy import Analyst, SetupError, Voice, analyse, analyse_cards, installed, review
from rummy.model.chance import new_secret
from rummy.play.match import Match
from rummy_plugins.melding.sampling import possible_state
from tests.rulebooks import FILE_GAMES, GAMES, any_rules
from tests.support import played, rummy_json
from tests.support import rummy as run

NOTATION = re.compile(
    r"\b(layoff|take \d|on \d|using \d|None)\b|=|\b(\w+) \2\b(?<!\d\w)(?<![A-Z]\w)"
)


def coach_a_hand(game, seed, every=1):
    """Asks about each move on offer, as an analysis does, and gives the reasons."""
    coach, player = (installed().new_bot(level, game) for level in ("expert", "normal"))
    match, voice, reasons = Match(game, new_secret(seed)), Voice([]), []
    match.deal()
    while match.turn and match.moves_made < 150:
        turn = match.question()
        if match.moves_made % every == 0:
            match.next_live_move(best := coach.choose(turn))
            assert coach.cost(turn, best) == 0
            reasons.append(coach.reason(turn, voice))
            for move in [each for each in turn.moves() if not game.is_draft(each)]:
                assert coach.cost(turn, move) >= 0
                assert coach.kind_of_mistake(turn, move)
                reasons.append(coach.reason(turn, voice, move))
        match.play_bot(player)
    return reasons


@pytest.mark.one_quick_case
@pytest.mark.parametrize("name", [*GAMES, *FILE_GAMES])
def test_every_move_of_every_game_has_a_cost_and_a_reason_in_words(name):
    reasons = coach_a_hand(installed().new_game(name), 1, every=3)
    assert all(reasons)
    assert not [reason for reason in reasons if NOTATION.search(reason)]
    assert any(re.search(r"\b[2-9TJQKA][cdhs]\b", reason) for reason in reasons)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", GAMES)
def test_so_has_every_move_under_any_rules(name, seed):
    seats, rules = any_rules(name, random.Random(f"coach {name} {seed}"))
    assert all(coach_a_hand(installed().new_game(name, (), rules, seats), seed, every=3))


@pytest.mark.parametrize(
    ("game", "cards", "more", "best", "because"),
    [
        (
            "indian",
            "Ac Ac 2d 2s 5h 6c 9h 9s Jd Jh Kd Kh 4c",
            {"pile": "Th"},
            "take",
            "pure sequence",
        ),
        ("indian", "Ac 4c 7c Tc Kd 2d 6d 9h Qh 3h 5s 8s Js", {"pile": "Kc"}, "drop", "no pure"),
        (
            "contract",
            "3d 3h 4c 4h 7c 8h Th Jh Qh As",
            {"pile": "3d", "seats": 2},
            "take",
            "contract",
        ),
        (
            "canasta",
            "Kh Ks 4c 6d 9h",
            {"melds": "Kc Kc Kd Kd Kh", "pile": "5c", "drawn": True},
            "Kh Ks",
            "natural canasta",
        ),
        ("basic", "4c 5c 6c 9d", {"their_melds": "9c 9h 9s", "pile": "Kd"}, "", "goes out"),
    ],
)
def test_a_typed_position_gets_the_plain_move_and_says_why(game, cards, more, best, because):
    first = analyse_cards(cards, game=game, **more).moves[0]
    assert best in first.move
    assert because in first.reason


def test_nobody_drops_out_of_the_game():
    hand = "Ac 4c 7c Tc Kd 2d 6d 9h Qh 3h 5s 8s Js"
    moves = analyse_cards(hand, game="indian", pile="Kc", score=(85, 0)).moves
    (drop,) = [each for each in moves[1:] if each.move == "drop"]
    assert "put you out of the game" in drop.reason


@pytest.mark.parametrize(
    ("game", "cards", "more", "refusal"),
    [
        ("gin", "2s 3s 4s 6c 6d 6h 8s 9s Kd 4h Ah", {"cut": "5c"}, "has only a hand"),
        ("basic", "2s 2s", {}, "more often"),
        ("basic", "2s 3s", {"cut": "5c"}, "no card is cut"),
        ("basic", "2s 3s", {"melds": "4c 5d 9h"}, "4c"),
        ("basic", "2s 3s", {"score": (100, 0)}, "short of the target"),
        ("basic", "2s 3s", {"drawn": False}, "needs the pile"),
        ("canasta", "3h 4c", {}, "set aside"),
        ("indian", "2s 3s", {"melds": "4c 5c 6c"}, "no melds lie"),
        ("contract", "2s 3s", {"hand": 8}, "no hand 8"),
        ("manipulation", "2s 3s", {"pile": "4c"}, "no pile"),
    ],
)
def test_an_impossible_position_is_refused(game, cards, more, refusal):
    with pytest.raises((SetupError, rummy.NotationError), match=refusal):
        analyse_cards(cards, game=game, **more)


def test_the_command_takes_any_game_and_a_later_hand():
    hand = "6c 7c 8c 9h 9s 9d Kd Kh 2s Ad"
    (found,) = rummy_json(
        "analyse", "--game", "contract", "--hand", 2, "--cards", hand, "--pile", "5c"
    )
    assert (found["coach"], found["moves"][0]["move"]) == ("expert", "take")
    assert "give a game" in run("analyse", "last", "--game", "basic", status=2).stderr


@pytest.mark.parametrize("seed", range(3))
def test_a_few_deals_never_overrule_the_coach(seed):
    position = {"game": "basic", "pile": f"{'TJQ'[seed]}s", "drawn": True}
    alone = analyse_cards("8c 9c Tc 2d 3c 4h 6h 6s 8d 8h", **position)
    found = analyse_cards("8c 9c Tc 2d 3c 4h 6h 6s 8d 8h", **position, rollouts=4)
    assert (found.moves[0].move, found.moves[0].reason) == (
        alone.moves[0].move,
        alone.moves[0].reason,
    )
    assert any(each.about_equal for each in found.moves)
    assert "won by going out" in found.endings.values()


def test_rollouts_say_whether_the_reviews_verdict_stands():
    record = played(("easy", "hard"), game="basic", rules={"target": 1})
    worst = review(record).mistakes[0]
    found = analyse(record, hand=worst.hand, move=worst.move, rollouts=6, top=2)
    assert "verdict stands: the move played was a mistake" in found.verdict
    assert not analyse(record, hand=worst.hand, move=worst.move).verdict


@pytest.mark.slow
def test_progress_and_drills_find_the_only_game_that_was_played():
    run("play", "indian", "--players", "easy,hard", "--seed", 1, "--rule", "target=300")
    (found,) = rummy_json("progress", "easy")
    assert (found["game"], found["played"]) == ("indian", ["indian"])
    assert list(found["levels"])[-1] == "expert"
    assert found["interval"][0] <= found["rating"] <= found["interval"][1]
    problem = rummy.drill("easy", db=rummy.Library())[0]
    assert not problem.answer(problem.mistake.best).mistake


def test_no_imagined_hand_holds_a_red_three():
    game = installed().new_game("canasta")
    match = Match(game, new_secret(1))
    match.deal()
    view, reds = match.question().view, set(rummy.parse_cards("3h 3d"))
    chances = [rummy.Random(b"", number, 0) for number in range(20)]
    assert any(reds & set(possible_state(game, view, each).hands[2]) for each in chances)
    assert not any(
        reds & set(hand)
        for each in chances
        for hand in Analyst.of(game).deal_unseen_cards(view, each).hands
    )
