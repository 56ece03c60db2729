"""Resigning, in every game and through every record."""

from pathlib import Path

import pytest

import rummy
from rummy import IllegalMoveError, Library, audit
from tests import support
from tests.screens import advice
from tests.support import as_dicts, forged, log_file

GAMES = ["gin", "basic", "rummy500", "canasta", "indian", "contract", "manipulation"]


def in_mid_hand(game, seats=None, hand=1, seed=1, **setup):
    seats = seats or rummy.installed().new_game(game).rules.seats
    players = ["human:Ann", *["normal"] * (seats - 1)]
    session = rummy.start(game, players, seed=seed, db=Library(), **setup)
    while session.hand < hand or session.seq < 8:
        session.play(1, advice(session))
    return session


@pytest.mark.parametrize("game", GAMES)
def test_a_resigned_game_is_finished_and_audits_as_a_log_and_as_a_history(game):
    session = in_mid_hand(game)
    session.resign(1)
    record = Library().load("last")
    assert (session.finished, session.table(1).actions, record.resigned) == (True, (), 1)
    assert session.story(1)[-2] == "Ann resigned."
    Path("game.toml").write_text(record.as_history())
    for verdict in (audit(record, bots=True), audit("game.toml")):
        assert (verdict.problem, verdict.winners) == (None, session.winners)
        assert verdict.notes[0] == "p1 resigned"
    assert audit(record).checks["deals"].status == "passed"
    assert Library().add("game.toml").status == "skipped"
    assert record.concealed().lines == record.lines
    assert rummy.review(record).players[0].seat == 1
    for kind in rummy.installed().of_kind("format", ""):
        assert kind == "parquet" or record.export(kind)


@pytest.mark.parametrize(("game", "best"), [("basic", max), ("contract", min)])
def test_the_best_placed_opponent_wins(game, best):
    session = in_mid_hand(game, 4, hand=3, seed=2)
    totals = session.totals
    session.resign(1)
    assert session.totals == totals
    assert len(set(totals[1:])) > 1
    assert {totals[seat - 1] for seat in session.winners} == {best(totals[1:])}


def test_a_partner_loses_too_and_the_totals_are_those_of_the_sheet():
    canasta, hollywood = in_mid_hand("canasta"), in_mid_hand("gin", hand=4, variants=["hollywood"])
    sheet = hollywood.scene(1).sheet[-1].totals
    for session in (canasta, hollywood):
        session.resign(1)
    assert (canasta.winners, hollywood.totals) == ((2, 4), sheet)


def test_only_a_person_resigns_and_only_a_game_in_progress():
    with pytest.raises(IllegalMoveError, match="no hand has been dealt"):
        rummy.start("gin", ["human", "easy"], paced=True).resign(1)
    session = in_mid_hand("gin")
    with pytest.raises(IllegalMoveError, match="only a person"):
        session.resign(2)
    session.resign(1)
    with pytest.raises(IllegalMoveError, match="already over"):
        session.resign(1)


def test_a_forged_resignation_fails_its_audit():
    session = in_mid_hand("gin")
    session.resign(1)
    *before, resigned, ended, revealed = as_dicts(session.record)

    def problem(*last, bots=False):
        return str(audit(log_file(forged([*before, *last])), bots=bots).problem)

    def changed(line, **fields):
        return line | {"event": line["event"] | fields}

    assert "cut short" in problem(resigned, ended)
    assert "winners" in problem(resigned, changed(ended, winners=[1]), revealed)
    assert "no seat 7" in problem(changed(resigned, seat=7), ended, revealed)
    by_the_bot = changed(resigned, seat=2), changed(ended, winners=[1]), revealed
    assert "never resigns" in problem(*by_the_bot, bots=True)


def test_resigning_in_line_mode():
    shown = support.rummy("play", "gin", "--seed", 3, typed="take\nresign\n").stdout
    assert "You resigned.\nnormal won the game." in shown
    assert support.rummy_json("stats")[0]["games"] == 1
