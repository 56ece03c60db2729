"""Every command, for the games besides gin."""

import pytest

from tests.support import ROOT, rummy, rummy_json


@pytest.mark.parametrize("game", ["basic", "rummy500", "canasta"])
def test_a_game_is_played_and_resumed(game):
    first = rummy("play", game, "--seed", 1, "--rule", "target=1", typed="draw\nmeld\nquit\n")
    assert "You drew" in first.stdout
    assert "Not understood" in first.stdout
    assert "Hint from expert" in rummy("resume", typed="hint\n").stdout
    assert "target=1" in rummy("rules", game, "--rule", "target=1").stdout


@pytest.mark.parametrize("game", ["indian", "contract", "manipulation"])
def test_line_mode_gives_hints_under_house_rules(game):
    rule = {"indian": "target=1", "contract": "contracts=S3 S3", "manipulation": "hands=1"}[game]
    done = rummy(
        "play", game, "--players", "human,easy", "--seed", 1, "--rule", rule, typed="hint\n"
    )
    assert "Hint from expert" in done.stdout
    assert rule in rummy("rules", game, "--rule", rule).stdout


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    "game", ["basic", "rummy500", "canasta", "indian", "contract", "manipulation"]
)
def test_a_game_is_exported_and_imported(game):
    rummy("import", ROOT / f"tests/frozen/log-1-{game}.jsonl")
    [audited] = rummy_json("audit", "last")
    rummy("export", "last", "-o", "game.toml")
    rummy("import", "game.toml", "--db", "other.db")
    assert rummy_json("audit", "last", "--db", "other.db")[0]["totals"] == audited["totals"]
    assert rummy_json("stats", "--player", "hard")[0]["points"] == audited["totals"][0]
    assert ("declared" if game == "indian" else "melded") in rummy("replay", "game.toml").stdout
    assert game in rummy("export", "last", "--format", "csv").stdout
