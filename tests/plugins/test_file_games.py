"""Whole hands and games of the seven games that are files."""

from pathlib import Path

import pytest

from rummy import audit, installed
from rummy.testing import check_conformance
from tests.rulebooks import FILE_GAMES
from tests.support import played


def smallest_and_largest():
    for game in FILE_GAMES:
        seats = installed().find("game", game).seats
        yield from ((game, min(seats)), (game, max(seats)))


@pytest.mark.one_quick_case
@pytest.mark.parametrize(("game", "seats"), list(smallest_and_largest()))
def test_a_hand_round_trips_as_a_history(game, seats):
    rules = {"target": 10} if game == "kalooki" else {"hands": 1}
    record = played((["hard", "normal", "easy"] * 3)[:seats], game=game, rules=rules)
    Path("game.toml").write_text(record.as_history(), encoding="utf-8")
    again = audit("game.toml")
    assert (again.problem, again.record.as_history()) == (None, record.as_history())


@pytest.mark.thorough
@pytest.mark.parametrize(("game", "seats"), list(smallest_and_largest()))
def test_a_whole_game_conforms(game, seats):
    check_conformance(game, seats=seats, bots=["hard", "normal", "easy"], games=1)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["three-thirteen", "phases", "hand-and-foot", "samba"])
def test_a_hand_conforms(game):
    check_conformance(game, seats=2, rules={"hands": 1, "ties": "share"}, games=1)
