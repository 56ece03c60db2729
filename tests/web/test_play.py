"""Whole games through a real server."""

import json
import re
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from rummy import Card, Library, Record, audit, parse_card
from rummy.play.match import Match
from tests.serving import (
    App,
    Server,
    Visitor,
    answer_to,
    friends,
    my_move,
    plain_choice,
    play,
    pushed,
)
from tests.support import ROOT, rummy, rummy_json

CARD = re.compile(r"\b[2-9TAJQK][cdhs]\b|\bJk\b|\bJoker\b|(?:10|[2-9AJQK])[♣♦♥♠]")


def downloaded(visitor, table, kind="log"):
    response = visitor.http.get(f"{table}/download/{kind}")
    path = Path(
        re.fullmatch(r'attachment; filename="(.+)"', response.headers["content-disposition"])[1]
    )
    path.write_bytes(response.content)
    return path


def cards_of(value):
    if isinstance(value, Card):
        return {value}
    if hasattr(value, "__struct_fields__"):
        value = [getattr(value, name) for name in value.__struct_fields__]
    return set().union(*map(cards_of, value)) if isinstance(value, list | tuple) else set()


def seen_at_each_seq(record, seat):
    """The cards that a seat has seen in the hand, worked out from the log alone."""
    match, seen, known = Match(record.game), set(), {0: set(), 1: set()}
    for entry in record.fold(match):
        if type(entry.event).__name__ == "Dealt":
            seen = set()
        seen = seen | cards_of(entry.event.seen_by(seat))
        known[1 + len(match.step_starts)] = seen
    return known


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    ("game", "bots", "variants", "target"),
    [
        ("gin", (), ["oklahoma"], 20),
        ("gin", ("hard",), ["winner-stays"], 30),
        ("gin", ("hard", "easy"), ["partners"], 5),
        ("basic", ("normal",), [], 1),
        ("rummy500", (), [], 1),
        ("canasta", ("normal", "hard"), [], 1),
    ],
)
def test_no_response_or_push_holds_a_hidden_card_or_the_secret(
    server, game, bots, variants, target
):
    table, *people = friends(server, *bots, game=game, variants=variants, target=target)
    with people[0].listen(table) as first, people[1].listen(table) as second:
        last = play(table, *people)
        for person, socket in zip(people, (first, second), strict=True):
            pushed(
                socket,
                lambda s, to=person.heard: (
                    to.append(json.dumps(s, ensure_ascii=False)) or s["receipt"]
                ),
            )
    path = downloaded(people[1], table)
    assert rummy_json("audit", path, "--bots", "--expect", last["receipt"])[0]["ok"]
    record, checked = Record(path.read_bytes().splitlines()), 0
    for seat, person in enumerate(people, 1):
        known = seen_at_each_seq(record, seat)
        for text in person.heard:
            named = set(map(parse_card, CARD.findall(text)))
            assert named <= known[json.loads(text).get("seq", 0)]
            assert record.secret.hex() not in text
            checked += len(named)
    assert checked > 100


def test_a_guest_plays_the_computer_and_then_sees_everything(app):
    guest = Visitor(app)
    table = guest.host("expert", target=20)
    first = guest.get(table)
    assert (first["stage"], first["table"]) == ("phrase", None)
    scene = play(table, guest, until=my_move)
    for path in ("replay/1", "review", "audit", "download/log", "download/history"):
        assert "until the game is over" in guest.get(f"{table}/{path}", 409)["error"]
    assert guest.post(f"{table}/hint", seq=scene["seq"])["text"].startswith("Hint from expert")
    [listed] = guest.get("home")["tables"]
    assert (listed["players"], listed["awaited"]) == (["Guest", "expert"], [1])

    last = play(table, guest)
    checked = guest.get(f"{table}/audit")
    assert {check["status"] for check in checked["checks"].values()} == {"passed"}
    assert (checked["commitment"], len(checked["phrases"])) == (first["commitment"], 1)
    assert sum(grade["decision"]["hinted"] for grade in guest.get(f"{table}/review")["grades"]) == 1
    everything, own = (guest.get(f"{table}/replay/1{query}")[0] for query in ("", "?seat=1"))
    assert len(CARD.findall(str(everything["table"]))) == len(CARD.findall(str(own["table"]))) + 10
    guest.get(f"{table}/replay/999", 404)
    assert list(audit(downloaded(guest, table, "history")).totals) == last["sheet"][-1][1]
    assert guest.get("home")["tables"][0]["winners"] == last["winners"]
    guest.post(f"{table}/close", 409)


def test_phrases_follow_the_commitment_with_the_host_first(app):
    table, ann, bob = friends(app)
    scene = bob.get(table)
    assert (len(scene["commitment"]), scene["awaited"]) == (64, [1])
    bob.post(f"{table}/phrase", 409, seq=scene["seq"], text="too soon")
    scene = ann.post(f"{table}/phrase", seq=scene["seq"], text="one")
    assert (scene["stage"], scene["awaited"]) == ("phrase", [2])
    ann.post(f"{table}/phrase", 409, seq=scene["seq"], text="again")
    assert bob.post(f"{table}/phrase", seq=scene["seq"], text="two")["stage"] == "play"


def test_the_next_hand_waits_for_everyone_and_hints_are_for_bot_games(app):
    table, ann, bob = friends(app, target=1000)
    scene = play(table, ann, bob, until=my_move)
    refusal = (ann, bob)[scene["seat"] - 1].post(f"{table}/hint", 403, seq=scene["seq"])
    assert "only against bots" in refusal["error"]
    seq = play(table, ann, bob, until=lambda scene: scene["stage"] == "showdown")["seq"]
    assert ann.post(f"{table}/ready", seq=seq)["awaited"] == [2]
    assert bob.post(f"{table}/ready", seq=seq)["hand"] == 2


def test_one_sequence_number_moves_once(app):
    table, *people = friends(app)
    scene = play(table, *people, until=my_move)
    mover = people[scene["seat"] - 1]
    body = {"seq": scene["seq"], "text": plain_choice(scene)["move"]}
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: mover.http.post(f"{table}/move", json=body), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert mover.get(table)["seq"] == scene["seq"] + 1


def test_a_bad_move_gets_its_reason(app):
    guest = Visitor(app)
    table = guest.host("easy")
    seq = play(table, guest, until=my_move)["seq"]
    for text, reason in (("jump", "jump"), ("draw 7h", "nobody chooses"), ("", "")):
        assert reason in guest.post(f"{table}/move", 400, seq=seq, text=text)["error"]
    assert guest.get(table)["seq"] == seq


@pytest.mark.slow
@pytest.mark.own_process
def test_killing_the_server_loses_no_acknowledged_move(server):
    table, ann, bob = friends(server, target=1)
    for seq in (2, 4, 5):
        before = play(table, ann, bob, until=lambda s, seq=seq: s["seq"] >= seq)
        server.kill()
        server.start()
        assert (ann, bob)[before["seat"] - 1].get(table) == before
    play(table, ann, bob)
    assert audit(downloaded(ann, table)).ok


@pytest.mark.slow
def test_a_bot_that_was_on_turn_moves_after_a_restart():
    with Server(pace=5) as slow:
        guest = Visitor(slow)
        table = guest.host("normal")
        seq = play(table, guest, until=lambda scene: scene["awaited"] == [2])["seq"]
    with Server() as quick:
        guest.server, guest.http.base_url = quick, f"{quick.url}/api/"
        with guest.listen(table) as socket:
            assert pushed(socket, my_move)["seq"] > seq


def test_terminal_games_and_browser_games_keep_apart(app):
    rummy("play", "gin", "--players", "human:Ann,easy", "--seed", 1)
    [own] = rummy_json("games")
    ann = Visitor(app, "Ann")
    assert ann.get("home")["tables"] == []
    ann.get(f"tables/{own['id']}", 404)
    play(ann.host("hard"), ann, until=my_move)
    assert "played in a browser" in rummy("resume", "last", status=2).stderr
    assert "easy" in rummy("resume").stdout


def test_rebuilding_the_library_keeps_the_tables(app):
    guest = Visitor(app)
    table = guest.host("easy")
    scene = play(table, guest, until=my_move)
    rummy("rebuild")
    kind, body = answer_to(scene, None)
    assert guest.post(f"{table}/{kind}", **body)["seq"] > scene["seq"]
    with Library(app.db) as library:
        assert (len(library.games(unfinished=True)), library.games(resumable=True)) == (1, [])


def test_a_stored_library_keeps_its_players_and_tables():
    shutil.copy(ROOT / "tests/frozen/web-library-1.db", "library.db")
    with App() as server:
        zoe = Visitor(server)
        zoe.post("login", username="Zoë", password="1234")
        playing, waiting, finished = (f"tables/{each['id']}" for each in zoe.get("home")["tables"])
        assert zoe.get(f"{finished}/audit")["problem"] is None
        assert zoe.answer(playing, zoe.get(playing))["stage"] == "play"
        Visitor(server, "Ben").post("join", code=zoe.get(waiting)["invite"])
        assert zoe.get(waiting)["players"] == ["Zoë", "Ben"]


def test_a_press_of_next_hand_outlives_the_server():
    with App() as app:
        table, ann, bob = friends(app, target=1000)
        seq = play(table, ann, bob, until=lambda scene: scene["stage"] == "showdown")["seq"]
        ann.post(f"{table}/ready", seq=seq)
    with App() as again:
        returning = Visitor(again)
        returning.post("login", username="Bob", password="1234")
        assert returning.get(table)["awaited"] == [2]
        assert returning.post(f"{table}/ready", seq=seq)["hand"] == 2


def test_while_another_program_writes_only_a_move_waits(app):
    guest = Visitor(app)
    table, other = guest.host("easy"), guest.host("easy")
    scene = play(table, guest, until=my_move)
    with closing(sqlite3.connect(app.db)) as writer, ThreadPoolExecutor(1) as pool:
        writer.execute("BEGIN IMMEDIATE")
        move = pool.submit(guest.answer, table, scene)
        time.sleep(0.2)
        assert guest.http.get(app.url).status_code == 200
        assert len(guest.get("home")["tables"]) == 2
        assert guest.get(other)["stage"] == "phrase"
        assert guest.get(f"{table}/rules")["rules"]
        assert (guest.get(table)["seq"], move.done()) == (scene["seq"], False)
        writer.rollback()
        assert move.result()["seq"] > scene["seq"]


def test_the_server_reads_picked_cards(app):
    guest = Visitor(app)
    table = guest.host("easy")
    scene = play(table, guest, until=lambda s: my_move(s) and plain_choice(s)["zone"] == "hand")
    discard = plain_choice(scene)
    found = guest.post(f"{table}/readings", seq=scene["seq"], cards=discard["cards"])
    assert [action["move"] for action in found["actions"]] == [discard["move"]]
    found = guest.post(f"{table}/readings", seq=scene["seq"], cards=["Jk"])
    assert (found["actions"], found["refusal"]) == ([], "the hand does not hold Joker")
    guest.post(f"{table}/readings", 409, seq=scene["seq"] - 1)
