"""How a table differs from the games that it rests on."""

from pathlib import Path

from rummy import differences, installed
from tests.support import rummy

SUNDAY = """\
name = "sunday"
game = "basic"
summary = "As at Grandma's."
players = "2-3"

[rules]
jokers = true
hands = 5
packs = 1

[rules-for.3]
hand-sizes = 9
"""
JOKERS, HANDS = "Each pack has 2 jokers. Jokers are wild.", "A game is 5 hands."


def test_the_rules_of_a_file_say_where_it_starts_and_what_differs():
    Path("sunday.toml").write_text(SUNDAY)
    assert rummy("rules", "sunday.toml").stdout.splitlines()[:6] == [
        "sunday, for 2 players",
        "As at Grandma's.",
        "sunday starts from basic, with these changes:",
        f"- {JOKERS}",
        f"- {HANDS}",
        "- It is for 2 or 3 players.",
    ]


def test_a_rule_that_is_changed_again_or_displaced_is_told_once():
    game = installed().new_game(
        installed().parse_game(SUNDAY), (), {"target": 50, "jokers-per-pack": 1}, 3
    )
    assert differences(game) == {
        "sunday": ["The game is played to 50 points.", JOKERS.replace("2 jokers", "1 joker")],
        "basic": ["The cards dealt to each player: 9.", "It is for 2 or 3 players."],
    }


def test_a_default_that_takes_another_rules_place_is_a_difference():
    [told] = differences(installed().new_game("canasta", (), {"opening": 0}))["canasta"]
    assert "first melds" in told.lower()
    assert differences(installed().new_game("canasta", (), {"packs": 2})) == {"canasta": []}


def test_files_are_followed_down_to_an_installed_game():
    ours = installed().parse_game('name = "ours"\ngame = "kalooki"\n[rules]\npacks = 3')
    assert list(differences(installed().new_game(ours))) == ["ours", "kalooki"]
    text = 'name = "ours"\ngame = "kalooki"\n[base]\nname = "kalooki"\ngame = "gin"'
    assert list(differences(installed().new_game(installed().parse_game(text)))) == [
        "ours",
        "kalooki",
        "gin",
    ]
