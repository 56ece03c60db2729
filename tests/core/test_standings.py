"""Ratings from results."""

import random
from datetime import date

import pytest

from rummy import Library, ScorePad, simulate
from tests.support import rummy, rummy_json


def sheet(game, names, *entries, day=None, **rules):
    pad = ScorePad(game, names.split(), rules=rules, day=day, db="library.db")
    for entry in entries:
        pad.add(entry)


def test_people_and_bots_are_rated_over_any_dates():
    for day in (1, 2, 3):
        sheet("gin", "Ann Bob", "Ann gin 80", day=date(2025, 3, day))
    sheet("gin", "bob Ann", "bob gin 80", day=date(2025, 4, 1))
    sheet("gin", "Bob Cy", "Cy 5")
    simulate("gin", ["normal", "easy"], games=2, seed=1, workers=1, save="library.db")
    found = {each["player"]: each for each in rummy_json("standings", "gin")}
    assert found.keys() == {"Ann", "Bob", "normal", "easy"}
    ann = found["Ann"]
    assert (ann["games"], ann["wins"], ann["bot"], found["easy"]["bot"]) == (4, 3, False, True)
    assert ann["interval"][0] < found["Bob"]["rating"] < ann["rating"] < ann["interval"][1]
    assert ann["against"] == [{"player": "Bob", "games": 4, "wins": 3, "losses": 1}]
    april = rummy_json("standings", "gin", "--since", "2025-04-01", "--until", "2025-04-30")
    assert [(each["player"], each["wins"]) for each in april] == [("Bob", 1), ("Ann", 0)]
    assert "Behind" in rummy("standings", "gin", "--head-to-head").stdout
    assert "did you mean 'gin'" in rummy("standings", "gim", status=2).stderr


def test_places_count_and_low_scores_may_be_good():
    sheet("romme", "Ann Bob Cy", "50 0 9", hands=1)
    assert [each.player for each in Library().standings("romme")] == ["Bob", "Cy", "Ann"]


def test_partners_share_a_result_and_never_meet():
    sheet("canasta", "Ann Bob Cy Di", "5000 40")
    found = {each.player: each for each in Library().standings("canasta")}
    assert found["Ann"].rating == found["Cy"].rating > found["Bob"].rating == found["Di"].rating
    assert [each.player for each in found["Ann"].against] == ["Bob", "Di"]


@pytest.mark.slow
def test_ratings_find_true_strengths_within_their_intervals():
    chance = random.Random(1)
    strengths = dict(zip("ABCDEFGH", range(1290, 1711, 60), strict=True))
    for _ in range(200):
        one, other = chance.sample(sorted(strengths), 2)
        odds = 10 ** ((strengths[one] - strengths[other]) / 400)
        entry = "100 0" if chance.random() < odds / (1 + odds) else "0 100"
        sheet("basic", f"{one} {other}", entry)
    found = Library().standings("basic")
    assert (
        sum(each.interval[0] <= strengths[each.player] <= each.interval[1] for each in found) >= 7
    )
    assert all(each.interval[1] - each.rating < 200 for each in found)
    assert strengths[found[0].player] > 1500 > strengths[found[-1].player]
