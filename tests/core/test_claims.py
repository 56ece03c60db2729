"""A discard on offer to several seats at once."""

import json
from pathlib import Path

import pytest

import rummy
from tests.cli.test_screen import driven
from tests.screens import resumed, seated
from tests.serving import App, Visitor
from tests.support import rummy as command

HANDS = ["4h 5h 6h 7h 9c Jd Ks", "Ac 3d 5s 8c Tc Qd Kh", "2d 3c 6s 8d 9s Jc Qs"]
THROWN = ["p1 draw 2s", "p1 meld 4h 5h 6h", "p1 discard 7h"]


def history(*later, bots=("", "", "")):
    Path("game.toml").write_text(
        f'format = 1\ngame = "rummy500"\nplayers = ["Ann", "Bob", "Cy"]\n'
        f"bots = {json.dumps(bots)}\n"
        f"[rules]\ncall-rummy = true\n[[hands]]\ndealer = 3\ndealt = {json.dumps(HANDS)}\n"
        f'upcard = "Td"\nmoves = {json.dumps([*THROWN, *later])}\n'
    )
    return "game.toml"


def on_offer(db="library.db", **table):
    return rummy.resume(rummy.load(history(**table)), db=db)


def moves_in(session):
    return [entry.move for entry in session.record.entries if entry.move][len(THROWN) :]


@pytest.mark.parametrize(
    ("answers", "logged"),
    [
        ({2: "rummy", 3: "rummy"}, ["p2 rummy 7h on 1"]),
        ({2: "pass", 3: "rummy 7h"}, ["p2 pass", "p3 rummy 7h on 1"]),
        ({2: "pass", 3: "pass"}, ["p2 pass", "p3 pass"]),
    ],
)
def test_the_nearest_claim_wins_and_the_log_is_the_same_whoever_is_first(answers, logged):
    for order in ([2, 3], [3, 2]):
        with on_offer(f"{order[0]}.db") as session:
            assert session.awaited == [2, 3]
            for seat in order:
                if moves_in(session) != logged:
                    session.play(seat, answers[seat])
            assert moves_in(session) == logged
            assert rummy.audit(session.record).ok


def test_an_early_answer_is_checked_at_once_shown_to_nobody_and_survives_a_restart():
    with on_offer() as session:
        assert [action.move for action in session.table(3).actions] == ["pass", "rummy 7h on 1"]
        assert not session.table(1).actions
        for seat, move in (3, "rummy 7h on 2"), (3, "draw"), (1, "rummy"):
            with pytest.raises(rummy.IllegalMoveError):
                session.play(seat, move)
        before = session.scene(2)
        session.play(3, "rummy")
        assert (session.awaited, session.moves(3), session.scene(2)) == ([2], [], before)
    with rummy.resume(db="library.db") as session:
        assert session.awaited == [2]
        session.play(2, "pass")
        assert (session.turn, session.table(3).prompt) == (3, "Discard a card.")
        session.play(3, "discard 2d")
        assert session.turn == 1


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_calls_rummy(level):
    with on_offer(bots=("", "", level)) as session:
        session.play(2, "pass")
        assert moves_in(session)[:2] == ["p2 pass", "p3 rummy 7h on 1"]


@pytest.mark.parametrize(
    ("later", "fault"),
    [
        (["p2 draw 4c", "p2 discard 4c"], None),
        (["p2 pass", "p3 pass", "p2 take 7h"], None),
        (["Cy rummy", "Cy discard 2d", "Ann draw 4c"], None),
        (["p1 rummy 7h on 1"], "it is p2's move"),
        (["p3 rummy 7h on 2"], "there is no meld 2"),
        (["p2 draw 4c", "p3 rummy 7h on 1"], "it is p2's move"),
    ],
)
def test_a_history_may_leave_out_the_passes(later, fault):
    problem = rummy.audit(history(*later)).problem
    assert fault in problem.message if fault else problem is None


def test_a_claim_in_line_mode():
    assert "Cy called rummy." in command("resume", history(), typed="p\nu\n").stdout


@driven
async def test_a_claim_at_the_terminal_table():
    session = on_offer(bots=("easy", "", "easy"))
    async with seated(resumed(session.id)) as player:
        assert "[u] Call rummy: 7♥ on the " in player.text
        await player.press("u")
        assert "Bob called rummy." in player.text


@pytest.mark.slow
def test_in_a_browser_an_answer_to_an_offer_stands_though_another_came_first():
    with App() as app:
        people = [Visitor(app) for _ in range(3)]
        for number, each in enumerate(people):
            each.post("players", username=f"player {number}", password="1234")
        setup = {"game": "rummy500", "others": [None, None], "rules": {"call-rummy": True}}
        table = f"tables/{people[0].post('tables', **setup)['id']}"
        for each in people[1:]:
            each.post("join", code=people[0].get(table)["invite"])
        scene = play_until_an_offer(table, people)
        for seat in scene["awaited"]:
            after = people[seat - 1].post(f"{table}/move", seq=scene["seq"], text="pass")
        assert after["seq"] == scene["seq"] + 2


def play_until_an_offer(table, people):
    """Everyone melds what they can, and then throws what fits, if anything does."""
    while True:
        scene = people[0].get(table)
        if scene["stage"] == "play" and len(scene["awaited"]) == 2:
            return scene
        person = people[scene["awaited"][0] - 1]
        scene = person.get(table)
        moves = [action["move"] for action in (scene["table"] or {}).get("actions", [])]
        fitting = [f"discard {move.split()[1]}" for move in moves if move.startswith("layoff")]
        if throw := [move for move in fitting if move in moves]:
            person.post(f"{table}/move", seq=scene["seq"], text=throw[0])
        else:
            person.answer(table, scene)
