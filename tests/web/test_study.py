"""Analysis, practice games, progress and drills, as the page asks for them."""

import pytest

from rummy import Library
from tests.serving import Visitor, my_move, play


def own_decisions(visitor, table, seat=1):
    grades = visitor.get(f"{table}/review")["grades"]
    return [grade["decision"] for grade in grades if grade["decision"]["seat"] == seat]


def test_analysis_and_retry_wait_for_the_end_and_a_friend_retries_against_a_bot(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    table = ann.host(None, target=1)
    bob.post("join", code=ann.get(table)["invite"])
    scene = play(table, ann, bob, until=my_move)
    for visitor in (ann, bob):
        visitor.get(f"{table}/analysis/1/1", 409)
        visitor.post(f"{table}/retry", 409, hand=1, move=1)
    (ann, bob)[scene["seat"] - 1].post(f"{table}/take-back", 400, seq=scene["seq"])
    play(table, ann, bob)
    place = {key: own_decisions(bob, table, 2)[1][key] for key in ("hand", "move")}
    found = bob.get("{}/analysis/{hand}/{move}".format(table, **place))
    assert (found["seat"], sum(each["played"] for each in found["moves"])) == (2, 1)
    games = len(Library().games())
    ann.post(f"{table}/retry", 400, **place)
    assert len(Library().games()) == games
    practice = f"tables/{bob.post(f'{table}/retry', **place)['id']}"
    scene = bob.get(practice)
    assert (scene["players"], scene["seat"], scene["practice"]) == (["expert", "Bob"], 2, True)
    assert scene["table"]["zones"][1:] == found["table"]["zones"][1:]
    ann.get(practice, 404)
    assert bob.post("tables", **play(practice, bob)["setup"])["id"]


def test_a_move_against_a_bot_is_taken_back(app):
    guest = Visitor(app)
    table = guest.host("normal")
    before = play(table, guest, until=my_move)
    guest.answer(table, before)
    seq = play(table, guest, until=my_move)["seq"]
    practice = guest.post(f"{table}/take-back", seq=seq)["id"]
    assert guest.get(f"tables/{practice}")["table"] == before["table"]
    assert [each["id"] for each in guest.get("home")["tables"]] == [practice]


@pytest.mark.slow
def test_progress_and_drills_come_from_the_visitors_own_games(app):
    guest, stranger = Visitor(app), Visitor(app)
    table = guest.host("hard", target=100)
    play(table, guest)
    assert guest.get("progress")["progress"]["decisions"] == len(own_decisions(guest, table))
    assert stranger.get("progress")["progress"]["games"] == []
    assert stranger.get("drill") == {"due": 0, "problem": None}
    guest.post("players", username="Ann", password="1234")
    posed = guest.get("drill")
    assert posed["problem"]["players"] == ["Ann", "hard"]
    key, move = posed["problem"]["key"], posed["problem"]["table"]["actions"][0]["move"]
    assert guest.get(f"drill?but={key}")["due"] == posed["due"] - 1
    stranger.post("drill", 409, key=key, text=move)
    guest.post("drill", 400, key=key, text="xyzzy")
    is_missed = guest.post("drill", key=key, text=move)["now"]["decision"]["mistake"]
    assert guest.get("drill")["due"] == posed["due"] - (not is_missed)
