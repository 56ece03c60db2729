"""Seats, resigning, rematches and PINs, as the page asks for them."""

import io
import re

import pytest
import segno
from websockets.exceptions import ConnectionClosed

from rummy import Library, audit
from tests.serving import App, Visitor, friends, my_move, play, pushed
from tests.support import rummy

PHRASES = "a" * 32, "b" * 32, "c" * 32


def listed(visitor, *keys):
    return [tuple(table[key] for key in keys) for table in visitor.get("home")["tables"]]


@pytest.mark.parametrize("route", ["resign", "close"])
def test_a_loser_cannot_erase_a_game(app, route):
    table, ann, bob = friends(app)
    play(table, ann, bob, until=my_move)
    bob.post(f"{table}/{route}")
    assert listed(ann, "stage", "winners", "resigned") == [("over", [1], 2)]
    assert ann.get(table)["table"]["actions"] == bob.get(table)["table"]["actions"] == []
    assert ann.get(f"{table}/audit")["notes"] == ["Bob resigned"]
    assert "Ann (Bob resigned)" in rummy("games").stdout
    assert "already over" in ann.post(f"{table}/resign", 400)["error"]


def test_a_table_closed_before_the_deal_is_still_listed(app):
    table, ann, bob = friends(app)
    code = Library().rows("SELECT invite FROM web_tables")[0][0]
    ann.post(f"{table}/resign", 400)
    ann.post(f"{table}/close")
    assert listed(bob, "stage") == [("closed",)]
    assert "withdrawn" in bob.post("invite", 404, code=code)["error"]


def test_each_adds_a_phrase_on_sitting_down_so_the_last_to_sit_deals(app):
    ann, bob, cy = (Visitor(app, name) for name in ("Ann", "Bob", "Cy"))
    table = ann.host(None, None, game="basic")
    waiting = ann.get(table)
    bob.post("join", code=waiting["invite"])
    bob.post(f"{table}/phrase", 409, seq=0, text=PHRASES[1])
    ann.post(f"{table}/phrase", 400, seq=0, text="\x1b")
    ann.post(f"{table}/phrase", seq=0, text=PHRASES[0])
    ann.post(f"{table}/phrase", 409, seq=0, text=PHRASES[2])
    assert listed(bob, "owes_phrase", "awaited") == [(True, [])]
    bob.post(f"{table}/phrase", seq=0, text=PHRASES[1])
    cy.post("join", code=waiting["invite"])
    scene = cy.post(f"{table}/phrase", seq=cy.get(table)["seq"], text=PHRASES[2])
    assert (scene["stage"], scene["commitment"]) == ("play", waiting["commitment"])
    assert Library().load("last").phrases == list(PHRASES)
    [(secret,)] = Library().rows("SELECT secret FROM web_tables")
    assert not any(secret in body for visitor in (ann, bob, cy) for body in visitor.heard)


def test_a_seat_that_was_left_shows_nothing_of_its_next_holder(server):
    ann, bob, cy = (Visitor(server, name) for name in ("Ann", "Bob", "Cy"))
    table = ann.host(None, None, game="basic")
    code = ann.get(table)["invite"]
    bob.post("join", code=code)
    with bob.listen(table) as listening:
        pushed(listening)
        bob.post(f"{table}/bot", 403, seat=3, bot="easy")
        bob.post(f"{table}/leave")
        with pytest.raises(ConnectionClosed, match="no seat"):
            listening.recv(timeout=30)
    cy.post("join", code=code)
    for seat, bot, status in (
        (2, "easy", 409),
        (9, "easy", 409),
        (3, "patient", 400),
        (3, "HARD", 200),
    ):
        ann.post(f"{table}/bot", status, seat=seat, bot=bot)
    assert play(table, ann, cy, until=my_move)["players"] == ["Ann", "Cy", "hard"]
    cy.post(f"{table}/leave", 409)
    bob.get(table, 404)


@pytest.mark.slow
def test_everyone_who_asks_for_a_rematch_comes_to_one_table_and_their_old_seat(app):
    table, ann, bob = friends(app, target=1)
    ann.post(f"{table}/rematch", 409)
    play(table, ann, bob)
    given_up = bob.post(f"{table}/rematch")["id"]
    bob.post(f"tables/{given_up}/leave")
    assert ann.get(table)["rematch"] == []
    following = bob.post(f"{table}/rematch")["id"]
    assert (ann.get(table)["rematch"], listed(ann, "rematch")) == (["Bob"], [(["Bob"],)])
    assert not bob.get(f"tables/{following}")["owes_phrase"]
    assert [each.post(f"{table}/rematch")["id"] for each in (ann, bob)] == [following] * 2
    assert play(f"tables/{following}", ann, bob)["players"] == ["Ann", "Bob"]
    assert all(audit(record).ok for record in Library())


def test_a_rematch_goes_on_with_a_bot_in_the_hosts_seat(app):
    table, ann, bob = friends(app, target=1)
    play(table, ann, bob)
    following = f"tables/{bob.post(f'{table}/rematch')['id']}"
    bob.post(f"{following}/bot", seat=1, bot="easy")
    assert play(following, bob, until=my_move)["players"] == ["easy", "Bob"]
    another = ann.post(f"{table}/rematch")["id"]
    assert ann.get(f"tables/{another}")["players"] == ["Ann", None]


def test_a_rematch_that_is_declined_or_over_gives_way_to_another(app):
    table, ann, bob = friends(app, target=1)
    play(table, ann, bob)
    declined = ann.post(f"{table}/rematch")["id"]
    bob.post(f"{table}/decline")
    assert (ann.get(f"tables/{declined}")["stage"], listed(bob, "rematch")) == ("closed", [([],)])
    [played] = {each.post(f"{table}/rematch")["id"] for each in (ann, bob)}
    bob.post(f"{table}/decline")
    play(f"tables/{played}", ann, bob)
    assert ann.post(f"{table}/rematch")["id"] not in (declined, played)


def test_the_link_to_a_rematch_leads_to_ones_old_seat(app):
    (table, ann, bob), cy = friends(app, None, game="basic"), Visitor(app, "Cy")
    cy.post("join", code=ann.get(table)["invite"])
    play(table, ann, bob, cy, until=my_move)
    ann.post(f"{table}/resign")
    cy.post(f"{table}/resign")
    following = f"tables/{bob.post(f'{table}/rematch')['id']}"
    code = bob.get(following)["invite"]
    assert [cy.post("invite", code=code)[key] for key in ("host", "seat")] == [2, 3]
    cy.post("join", code=code)
    assert [cy.get(following)[key] for key in ("players", "asked")] == [
        [None, "Bob", "Cy"],
        ["Ann"],
    ]


def test_games_that_wait_for_the_visitor_are_listed_first(app):
    ann = Visitor(app, "Ann")
    mine = ann.host("easy")
    play(mine, ann, until=my_move)
    ann.host(None)
    assert listed(ann, "stage") == [("play",), ("seating",)]


def test_each_dead_invite_has_its_own_reason(app):
    table, _, _ = friends(app)
    code, guest = Library().rows("SELECT invite FROM web_tables")[0][0], Visitor(app)
    full, mistyped = (guest.post("invite", 404, code=each) for each in (f"{code}/", code[1:]))
    assert ("taken" in full["error"], full["login_helps"]) == (True, True)
    assert ("mistyped" in mistyped["error"], mistyped["login_helps"]) == (True, False)
    guest.get(f"{table}/qr", 404)


def test_the_qr_code_is_of_the_invite_link(app):
    ann = Visitor(app, "Ann")
    table, expected = ann.host(None), io.BytesIO()
    link = f"{app.url}/#/join/{ann.get(table)['invite']}"
    segno.make_qr(link).save(expected, "svg", scale=6, light="white")
    assert ann.http.get(f"{table}/qr").content == expected.getvalue()


def test_changing_a_pin_logs_out_every_other_browser(app):
    phone, desk = Visitor(app, "Ann"), Visitor(app)
    desk.post("password", 401, password="1234", new_password="5678")
    desk.post("login", username="Ann", password="1234")
    phone.post("password", 401, password="0000", new_password="5678")
    phone.post("password", 400, password="1234", new_password="5")
    phone.post("password", password="1234", new_password="5678")
    assert (phone.get("home")["name"], desk.get("home")["name"]) == ("Ann", None)
    desk.post("login", 401, username="Ann", password="1234")
    desk.post("login", username="Ann", password="5678")


def test_the_operator_resets_a_pin():
    assert "no library" in rummy("reset-pin", "Zoë", status=2).stderr
    with App() as app:
        zoe = Visitor(app, "Zoë")
        assert "no player is named 'Zed'" in rummy("reset-pin", "Zed", status=2).stderr
        for status in (*[401] * 5, 429):
            zoe.post("login", status, username="Zoë", password="0000")
        pin = re.search(r"of Zoë is (\d{8})\.", rummy("reset-pin", " zoe\u0308").stdout)[1]
        assert zoe.get("home")["name"] is None
        zoe.post("login", 401, username="Zoë", password="1234")
        zoe.post("login", username="Zoë", password=pin)


def may_meld(scene):
    actions = scene["table"]["actions"] if scene["table"] else []
    throws = [each for each in actions if each["zone"] == "hand"]
    return len(throws) > 6 and actions[0]["move"].startswith("meld")


def answer_first(mover, table, scene):
    text = scene["table"]["actions"][0]["move"]
    return mover.post(f"{table}/move", seq=scene["seq"], text=text, draft=True)


def test_nobody_else_sees_a_draft_or_can_disturb_it(app):
    earlier, ann, bob = friends(app, game="rummy500", target=10_000)
    play(earlier, ann, bob, until=my_move)
    ann.post(f"{earlier}/resign")
    [table] = {f"tables/{each.post(f'{earlier}/rematch')['id']}" for each in (ann, bob)}
    scene = play(table, ann, bob, until=may_meld)
    mover, other = (ann, bob) if scene["seat"] == 1 else (bob, ann)
    seen = other.get(table)
    assert answer_first(mover, table, scene) != scene
    assert other.get(table) == seen
    other.post(f"{earlier}/rematch")
    assert mover.post(f"{table}/move", seq=scene["seq"], text="undo", follows_draft=True) == scene


def test_a_move_that_follows_a_lost_draft_is_refused():
    with App() as app:
        ann = Visitor(app, "Ann")
        table = ann.host("easy", game="rummy500", target=10_000)
        scene = play(table, ann, until=may_meld)
        actions = answer_first(ann, table, scene)["table"]["actions"]
    discard = next(each["move"] for each in actions if each["zone"] == "hand")
    with app:
        refusal = ann.post(f"{table}/move", 409, seq=scene["seq"], text=discard, follows_draft=True)
        assert "back in your hand" in refusal["error"]
        assert ann.get(table) == scene
