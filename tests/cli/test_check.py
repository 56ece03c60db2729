from pathlib import Path

import pytest

from rummy import Checker, Doubt, Rules, check, installed
from rummy.checkup import watching
from rummy.testing import ConformanceError, check_conformance
from rummy_plugins.melding import RulebookGame
from tests.support import install_plugin, rummy, rummy_json

NO_WILDS = {"packs": 1, "jokers-per-pack": 0}
LONG_RUNS = {"sets": "none", "shortest-run": 7, "empty-stock": "ends"}

STRANGER = """
import rummy
from rummy_plugins.gin import Gin

class Odd(Gin):
    name = "odd"

    @classmethod
    def lineage(cls):
        return ["odd"]

    class Fussy(rummy.Checker):
        def doubts(self):
            return [rummy.Doubt("the cards are \\x1b[31mred")]

        def happenings(self, state, events):
            return {"sang": False, "played": True}

    abilities = (Fussy,)

class Brittle(Odd):
    name = "brittle"

    def decide(self, state, move):
        raise KeyError("lost")

@rummy.hookimpl
def register_games():
    return [Odd, Brittle]
"""


def doubts(game, seats, rules):
    return list(Checker.of(installed().new_game(game, (), rules, seats)).doubts())


def test_no_installed_game_has_a_doubt_at_any_table():
    for game in installed().game_names():
        for seats in installed().new_game(game).rules.seat_counts:
            assert doubts(game, seats, {}) == [], (game, seats)


@pytest.mark.parametrize(
    ("game", "seats", "rules", "broken", "mended", "words"),
    [
        ("contract", 2, NO_WILDS, {"contracts": "S5"}, {"contracts": "S4"}, "only 4 cards of a"),
        (
            "contract",
            2,
            {"packs": 1, "jokers-per-pack": 4, "contracts": "S3, S8, S3"},
            {},
            {"wild-limit": "half"},
            "deal 2 (1 set of 8): with all the wild cards that it can have",
        ),
        (
            "contract",
            2,
            {"packs": 1, "contracts": "S5 S5"},
            {"jokers-per-pack": 1},
            {"jokers-per-pack": 2},
            "takes 2 wild cards, and the pack has 1",
        ),
        (
            "contract",
            2,
            {"contracts": "R13", "hand-sizes": "12", "wild": "7"},
            {"most-wilds": 0},
            {"most-wilds": 1},
            "only 12 for any such run",
        ),
        (
            "contract",
            2,
            {"contracts": "S3 S3", "sets": "different-suits"},
            {"hand-sizes": "8"},
            {"hand-sizes": "7"},
            "hold 8 cards at most, and 9 must go down",
        ),
        ("basic", 3, {}, {"opening": 81}, {"opening": 80}, "8 cards that a player could lay"),
        (
            "canasta",
            4,
            {},
            {"opening-by-score": "50, 500 from 3000"},
            {"opening-by-score": "50, 500 from 5000"},
            "500 from a score of 3,000",
        ),
        ("basic", 2, {}, {"hand-sizes": "1"}, {"hand-sizes": "2"}, "too few for a meld of 3"),
        ("basic", 2, {"hand-sizes": "2"}, {"final-discard": True}, {}, "3 and a discard"),
        (
            "indian",
            2,
            NO_WILDS | {"wild": "none", "sets": "none", "shortest-run": 6, "sequences": 1},
            {"hand-sizes": "8", "ranks": "A-7"},
            {"hand-sizes": "7", "ranks": "A-7"},
            "nobody can declare",
        ),
        (
            "canasta",
            3,
            {"jokers-per-pack": 0, "wild": "none"},
            {"canasta-size": 9},
            {"canasta-size": 8},
            "a canasta (of 9 cards)",
        ),
        ("hand-and-foot", 4, {}, {"wild-to-go-out": 5}, {"wild-to-go-out": 4}, "37 wild cards"),
        ("rummy500", 4, {"hand-sizes": "7"}, {"foot": 5}, {"foot": 4}, "and feet of 5 leave"),
        (
            "phases",
            2,
            {"contracts": "S3, R7", "wild": "7"},
            {"wilds-in-runs": False, "aces": "low"},
            {},
            "contract 2 (1 run of 7): a run has no wild cards",
        ),
        ("rummy500", 4, {}, {"hand-sizes": "7, 12"}, {"hand-sizes": "7, 11"}, "a turn each"),
    ],
)
def test_a_fault_starts_just_where_the_cards_run_out(game, seats, rules, broken, mended, words):
    (doubt,) = doubts(game, seats, rules | broken)
    assert doubt.is_certain
    assert words in doubt.message
    assert doubts(game, seats, rules | mended) == []


def test_the_rest_of_the_pile_may_give_a_small_hand_its_discard():
    assert doubts("canasta", 4, {"hand-sizes": "2", "final-discard": True}) == []


def test_a_game_that_may_get_round_a_limit_is_only_warned():
    class Generous(RulebookGame):
        name = "generous"
        defaults = {"hand-sizes": "1"}

        def draw(self, state):
            return super().draw(state)

    (doubt,) = Checker.of(Generous(Rules(Generous))).doubts()
    assert not doubt.is_certain
    assert "nobody can go out" in doubt.message


def test_a_finding_at_several_tables_is_said_once_and_the_others_are_played():
    shown = rummy("check", "basic", "--rule", "partners=opposite", "--hands", 1, status=1).stdout
    assert shown.count("contradicts") == 1
    assert "With 2, 3 or 5 players: partners=opposite contradicts 2, 3 or 5 players" in shown
    assert "4 players: normal bots played 1 hand" in shown
    assert "6 players: normal bots played 1 hand" in shown
    (found,) = rummy_json("check", "basic", "--rule", "hand-sizes=1", status=1)
    assert [fault["players"] for fault in found["faults"]] == [[2, 3, 4, 5, 6]]
    assert (found["ok"], found["played"]) == (False, [])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("gim", "did you mean 'gin'"),
        ("gin --rule tagret=5", "did you mean 'target'"),
        ("gin --rule target=many", "whole number"),
        ("gin --variant oklahomo", "did you mean 'oklahoma'"),
        ("gin --players 3", "needs the variant"),
        ("basic --rule contracts=Z", "is not a set"),
        ("gin --rules missing.toml", "missing.toml"),
    ],
)
def test_input_that_cannot_be_read_is_no_fault_of_the_rules(arguments, words):
    assert words in rummy("check", *arguments.split(), status=2).stderr


def test_variants_that_contradict_a_house_rule_are_a_fault():
    done = rummy("check", "indian", "--variant", "deals", "--rule", "target=50", status=1)
    assert "With 2 to 9 players: deals contradicts target=50" in done.stdout


def test_a_games_file_is_checked_and_a_contradiction_has_its_line():
    def checked(*lines, status):
        Path("ours.toml").write_text("\n".join(['name = "ours"', *lines]))
        return rummy("check", "ours.toml", "--hands", 1, status=status)

    shown = checked('game = "basic"', 'players = "3-4"', "[rules]", "hand-sizes = 13", status=1)
    assert "With 4 players: ours.toml, line 5: dealing 4 hands of 13" in shown.stdout
    assert "3 players: normal bots played 1 hand" in shown.stdout
    shown = checked('game = "indian"', 'variants = ["deals"]', "[rules]", "target = 9", status=1)
    assert "With 2 to 9 players: " in shown.stdout
    assert "deals contradicts target=9" in shown.stdout
    shown = checked('game = "indian"', 'variants = ["deals", "pool-201"]', status=1)
    assert "line 3: deals contradicts pool-201" in shown.stdout
    assert "line 4" in checked('game = "basic"', "[rules]", "paks = 2", status=2).stderr


def test_the_seed_decides_the_report_and_the_figures_add_up():
    found = check("gin", hands=12, seed=4)
    assert found == check("gin", hands=12, seed=4)
    assert found.played != check("gin", hands=12, seed=5).played
    (table,) = found.played
    assert sum(table.outcomes.values()) == table.hands == 12
    assert 0 < table.turns.least < table.turns.median < table.turns.most
    assert "No hand ended as 'big-gin' in 12 hands." in map(str, found.never)
    assert not any("took" in each.message for each in found.never)


def test_a_contract_is_counted_only_in_its_own_deals_and_a_claim_is_no_turn():
    rules = NO_WILDS | {"contracts": "S3, R13", "hand-sizes": "4, 12", "empty-stock": "ends"}
    found = check("contract", rules=rules | {"last-deal": "plain"}, players=3, hands=2)
    (never,) = [str(each) for each in found.never if "contract" in each.message]
    assert never == "Nobody made the contract of deal 2 (1 run of 13) in 1 hand."
    assert found.played[0].turns.most < 40


def test_a_players_own_contract_is_counted_while_somebody_has_it():
    rules = {"contracts": "S2, S8", "hand-sizes": "7", "most-wilds": 0, "empty-stock": "ends"}
    found = check("phases", rules=rules, players=2, hands=3)
    never = [str(each) for each in found.never if "contract" in each.message]
    assert never == ["Nobody made contract 2 (1 set of 8) in 2 hands."]


@pytest.mark.slow
def test_hands_that_nobody_finishes_are_a_warning_here_and_in_the_kit():
    found = check("basic", rules=LONG_RUNS, players=5, hands=4)
    said = "4 of 4 hands between normal bots ended with nobody going out"
    assert found.ok
    assert [each.message for each in found.warnings] == [f"{said} (dead)"]
    with pytest.warns(UserWarning, match=said), pytest.raises(ConformanceError):
        check_conformance("basic", rules=LONG_RUNS, seats=5, max_hands=4)


def test_the_kit_warns_of_a_games_doubts():
    class Doubter(Checker):
        def doubts(self):
            return [Doubt("the jokers are missing")]

    class Doubtful(RulebookGame):
        name = "doubtful"

        abilities = (Doubter,)

    with pytest.warns(UserWarning, match="the jokers are missing"):
        check_conformance(Doubtful, rules={"hands": 1, "hand-sizes": "3"}, games=1)


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("LONGEST_GAME_HANDS", "a game had not ended after 3 hands"),
        ("LONGEST_HAND_TURNS", "3 turns"),
    ],
)
def test_play_that_does_not_end_is_cut_short_with_a_warning(monkeypatch, limit, words):
    monkeypatch.setattr(watching, limit, 3)
    shown = rummy("check", "gin", "--rule", "target=10000").stdout
    assert f"{words} between normal bots" in shown
    assert shown.endswith("no fault found, and 1 warning.\n")


def test_a_strangers_game_is_played_at_random_and_its_words_stay_text(site):
    install_plugin(site, "odd", STRANGER)
    shown = rummy("check", "odd", "--hands", 2).stdout
    assert r"the cards are \x1b[31mred" in shown
    assert "random bots played 2 hands" in shown
    assert "Nobody sang in 2 hands." in shown
    assert "Nobody played" not in shown
    crashed = rummy("check", "brittle", status=2)
    assert "the cards are" in crashed.stdout
    assert "with 2 players, the game 'brittle' failed with KeyError" in crashed.stderr
