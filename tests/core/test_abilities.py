"""A game's optional abilities, and the names that their methods had in earlier releases."""

import importlib
import subprocess
import sys

import pytest

from rummy import Analyst, Move, MoveReader, Rules, SetupError, installed, parse_cards
from rummy_plugins.games.basic import Basic
from rummy_plugins.gin import Draw, Gin, Pass
from rummy_plugins.melding import MeldingGame


class Pulling(MoveReader):
    def read_typed(self, view, text):
        return super().read_typed(view, text.replace("pull", "d"))


class ByAbility(Gin):
    abilities = (Pulling,)


class ByReleasedName(Gin):
    def interpret(self, view, text):
        return super().interpret(view, text.replace("pull", "d"))


@pytest.mark.parametrize("kind", [ByAbility, ByReleasedName])
def test_a_subclass_adds_to_its_parents_reading_by_either_way(kind):
    game = kind(Rules(kind))
    view = game.view(game.start(), 1)
    assert MoveReader.of(game).read_typed(view, "pull") == Draw()
    assert list(MoveReader.of(game).read_picked(view, "pull")) == [Draw()]
    assert game.interpret(view, "pull") == Draw()


def test_a_released_name_can_still_be_called():
    game, cards = installed().new_game("basic"), parse_cards("7c 7d 7h Ks")
    assert game.solve(cards) == Analyst.of(game).solve(cards)
    assert game.solve(cards).deadwood == 10


def test_a_game_that_lists_no_analyst_has_the_plain_one():
    class Bare:
        name = "bare"

    with pytest.raises(SetupError, match="bare has no solver"):
        Analyst(Bare()).solve([])


def test_a_renamed_method_is_overridden_and_reached_by_either_name():
    class Mixin:
        def implied(self, state):
            return super().implied(state) or Pass()

    class Old(Mixin, Gin):
        pass

    class New(Old):
        def default_move(self, state):
            return [super().default_move(state)]

    game = New(Rules(New))
    assert game.default_move(game.start()) == game.implied(game.start()) == [Pass()]


def test_the_kit_obeys_an_override_of_complete():
    class Terse(Basic):
        def complete(self, view, verb, rest):
            return Move() if verb == "zap" else super().complete(view, verb, rest)

    game = Terse(Rules(Terse))
    assert MoveReader.of(game).read_typed(game.view(game.start(), 1), "zap") == Move()
    assert MeldingGame.meanings is MeldingGame.full_moves_for


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("canasta", "games.canasta"),
        ("gin_bots.simple", "gin.bots.simple"),
        ("gin_fast.settings", "gin.fast.settings"),
        ("gin_variants", "gin.variants"),
        ("table_bots", "melding.bots"),
    ],
)
def test_a_released_import_path_gives_the_same_module(old, new):
    modules = [importlib.import_module(f"rummy_plugins.{path}") for path in (old, new)]
    assert modules[0] is modules[1]
    assert modules[0].__spec__.name == f"rummy_plugins.{new}"


@pytest.mark.slow
def test_the_released_command_for_training_still_runs():
    pytest.importorskip("numba", reason="training needs the train extra")
    command = [sys.executable, "-m", "rummy_plugins.gin_expert.training", "--help"]
    assert "--exploit" in subprocess.run(command, capture_output=True, text=True).stdout
