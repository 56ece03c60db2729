"""The time for a move between friends, and tables that are left or put away."""

import io
from datetime import UTC, datetime, timedelta

import pytest
from pyarrow import parquet
from time_machine import travel
from websockets.exceptions import ConnectionClosed

from rummy_plugins.web.quotas import OPEN_GAMES
from tests.serving import App, Visitor, friends, my_move, play, pushed


def later(**span):
    return travel(datetime.now(UTC) + timedelta(**span))


def kept_waiting(server, *bots, **setup):
    """A table, the friend who is to move, and the one who waits."""
    table, ann, bob = friends(server, *bots, **setup)
    scene = play(table, ann, bob, until=my_move)
    return (table, ann, bob) if scene["seat"] == 1 else (table, bob, ann)


def time_out(visitor, table, choice, status=200):
    return visitor.post(f"{table}/time-out", status, seq=visitor.get(table)["seq"], choice=choice)


def test_three_days_pass_across_a_restart_and_nothing_happens_until_somebody_chooses():
    with App() as app:
        table, away, waiting = kept_waiting(app)
        deadline = waiting.get(table)["deadline"]
    with later(days=2, hours=23), App() as app:
        waiting.http._transport = app
        assert waiting.get(table)["deadline"] == deadline
        assert time_out(waiting, table, "claim", 409)["error"] == "nobody's time is up"
    with later(days=3, minutes=1), App() as app:
        waiting.http._transport = away.http._transport = app
        assert waiting.get(table)["stage"] == "play"
        assert "and waiting" in time_out(away, table, "claim", 400)["error"]
        scene = time_out(waiting, table, "claim")
        assert (scene["stage"], scene["winners"]) == ("over", [scene["seat"]])
        assert "ran out of time" in away.get(table)["timed_out"]
        assert away.get(f"{table}/audit")["problem"] is None


def test_a_late_move_still_counts_and_starts_the_clock_again(app):
    table, away, waiting = kept_waiting(app)
    with later(days=4):
        stale = waiting.get(table)
        away.answer(table, away.get(table))
        waiting.post(f"{table}/time-out", 409, seq=stale["seq"], choice="claim")
        assert waiting.get(table)["deadline"] > stale["deadline"] + 3 * 24 * 3600


def test_a_live_game_has_minutes_and_a_table_of_bots_has_no_clock(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    table = f"tables/{ann.post('tables', game='gin', others=[None], move_minutes=2)['id']}"
    bob.post("join", code=ann.get(table)["invite"])
    waiting = bob if play(table, ann, bob, until=my_move)["seat"] == 1 else ann
    with later(minutes=3):
        assert time_out(waiting, table, "call-off")["winners"] == []
    again = ann.post(f"{table}/rematch")["id"]
    assert ann.get(f"tables/{again}")["setup"]["move_minutes"] == 2
    assert (
        "a friend" in ann.post("tables", 400, game="gin", others=["easy"], move_minutes=2)["error"]
    )
    assert "a minute" in ann.post("tables", 400, game="gin", others=[None], move_minutes=0)["error"]
    assert play(ann.host("easy"), ann, until=my_move)["deadline"] is None


def test_a_bot_plays_until_its_player_comes_back(app):
    table, away, waiting = kept_waiting(app)
    with later(days=4):
        time_out(waiting, table, "stand-in")
        play(table, waiting, until=lambda scene: scene["hand"] == 2)
        assert away.get(table)["table"]["actions"] == []
        assert away.post(f"{table}/come-back")["stand_ins"] == []
        assert play(
            table, waiting, away, until=lambda at: at["awaited"] == [away.get(table)["seat"]]
        )


def test_one_resignation_of_three_leaves_the_others_playing(app):
    table, leaver, stayer = kept_waiting(app, "easy", game="basic", target=30)
    leaver.post(f"{table}/put-away", 409)
    scene = leaver.post(f"{table}/resign")
    assert (scene["stage"], scene["retired"]) == ("play", [scene["seat"]])
    leaver.post(f"{table}/put-away")
    assert scene["seat"] not in play(table, stayer)["winners"]


def test_closing_a_table_is_no_resignation_if_the_friend_has_just_sat_down(app):
    table, away, _ = kept_waiting(app)
    assert "just been dealt" in away.post(f"{table}/close", 409, before_deal=True)["error"]
    assert away.get(table)["stage"] == "play"


def test_a_game_that_is_put_away_leaves_the_list_and_the_limit_and_can_come_back(app):
    ann = Visitor(app, "Ann")
    first, *_ = [ann.host("easy") for _ in range(OPEN_GAMES)]
    ann.post("tables", 409, game="gin", others=["easy"])
    ann.post(f"{first}/put-away")
    last = ann.host("easy")
    assert (len(ann.get("home")["tables"]), ann.get("home")["put_away"]) == (OPEN_GAMES, 1)
    assert [f"tables/{each['id']}" for each in ann.get("home?away=true")["tables"]] == [first]
    ann.post(f"{first}/put-away", 409, away=False)
    ann.post(f"{last}/put-away")
    ann.post(f"{first}/put-away", away=False)


def test_a_guest_among_friends_gets_a_table_of_bots_with_the_same_rules(app):
    table, _, bob = friends(app, "hard", game="basic", target=70)
    setup = bob.get(f"tables/{bob.post(f'{table}/lesson')['id']}")["setup"]
    assert (setup["others"], setup["rules"]) == (["easy", "easy"], {"target": 70})


def test_parquet_is_downloaded_as_parquet(app):
    ann = Visitor(app)
    play(table := ann.host("easy", target=1), ann)
    downloaded = ann.http.get(f"{table}/download/parquet").content
    assert parquet.read_table(io.BytesIO(downloaded)).num_rows > 3


def test_a_new_pin_takes_the_hand_from_the_old_browser(server, ann):
    play(table := ann.host("easy"), ann, until=my_move)
    elsewhere = Visitor(server)
    elsewhere.post("login", username="Ann", password="1234")
    with ann.listen(table) as socket:
        pushed(socket)
        elsewhere.post("password", password="1234", new_password="5678")
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=10)
