"""Players who resign, run out of time or are out, while others stay."""

from pathlib import Path

import pytest

import rummy
from rummy import IllegalMoveError, Library, audit
from tests.screens import advice
from tests.support import as_dicts, forged, log_file, rummy_json

THREE = ["human:Ann", "human:Bob", "human:Cy"]


def begun(game="basic", players=THREE, **rules):
    session = rummy.start(game, players, rules=rules, seed=4, db=Library(), hosted=True)
    for _ in session.people:
        session.add_phrase("hello")
    while session.advance():
        pass
    return session


def play_on(session, until=lambda session: False):
    while not (session.finished or until(session)):
        if session.advance():
            continue
        if session.turn:
            session.play(session.turn, advice(session))
        else:
            session.ready(*session.awaited)
    return session


def waiting(session):
    return next(seat for seat in session.people if seat not in session.awaited)


def assert_it_audits_in_both_forms(session):
    record = Library().load(session.id)
    verdict = audit(record, bots=True)
    assert (verdict.problem, verdict.winners) == (None, session.winners)
    Path("game.toml").write_text(record.as_history())
    from_history = audit("game.toml")
    assert (from_history.problem, from_history.winners) == (None, session.winners)
    assert from_history.record.as_history() == record.as_history()
    return verdict


def test_a_claim_is_a_loss_for_whoever_was_away():
    session = begun("gin", THREE[:2])
    away, claimant = session.awaited[0], waiting(session)
    session.time_out(claimant, "claim")
    assert session.winners == (claimant,)
    notes = assert_it_audits_in_both_forms(session).notes
    assert f"p{away} ran out of time, and p{claimant} claimed the game" in notes
    assert [(each.player, each.wins) for each in Library().standings("gin")] == [
        (session.names[claimant - 1], 1),
        (session.names[away - 1], 0),
    ]


def test_a_game_that_is_called_off_has_no_winner_and_rates_nobody():
    session = play_on(begun(), lambda at: at.hand == 2 and at.awaited)
    session.time_out(waiting(session), "call-off")
    assert (session.finished, session.winners) == (True, ())
    assert "called the game off" in session.story(1)[-1]
    assert_it_audits_in_both_forms(session)
    assert Library().standings("basic") == []
    assert {(row["games"], row["hands"]) for row in rummy_json("stats")} == {(0, 1)}


def test_a_bot_stands_in_until_the_player_comes_back_even_across_a_restart():
    session = begun(target=60)
    away = session.awaited[0]
    session.time_out(waiting(session), "stand-in")
    session = rummy.resume(db=Library(), hosted=True)
    play_on(session, lambda at: at.hand == 2)
    assert (away in session.awaited, session.scene(1).stand_ins) == (False, (away,))
    session.come_back(away)
    play_on(session, lambda at: at.awaited == [away])
    verdict = assert_it_audits_in_both_forms(play_on(session))
    assert verdict.checks["bots"].status == "passed"
    graded = rummy.review(session.record, seats=[away]).decisions
    assert graded
    assert min(decision.hand for decision in graded) == 2


def test_the_others_play_on_when_one_resigns_and_that_seat_cannot_win():
    whole = play_on(begun(target=60))
    session = begun(target=60)
    [leader] = whole.winners
    session.retire(leader)
    assert not session.finished
    with pytest.raises(IllegalMoveError, match="have resigned"):
        session.come_back(leader)
    play_on(session)
    assert session.winners
    assert leader not in session.winners
    assert_it_audits_in_both_forms(session)
    standings = Library().standings("basic", among=[session.id])
    assert standings[-1].player == session.names[leader - 1]


def test_the_last_but_one_to_resign_ends_the_game():
    session = begun()
    session.retire(1)
    session.retire(3)
    assert session.winners == (2,)
    assert_it_audits_in_both_forms(session)


def test_nobody_times_out_for_themselves_or_claims_against_their_partner():
    session = begun("canasta", [*THREE, "human:Dee"])
    [away] = session.awaited
    with pytest.raises(IllegalMoveError, match="at the table, and waiting"):
        session.time_out(away, "call-off")
    with pytest.raises(IllegalMoveError, match="your partner"):
        session.time_out(*session.game.partners_of(away), "claim")
    with pytest.raises(IllegalMoveError, match="no bot has your seat"):
        session.come_back(away)


def test_a_log_cannot_time_out_a_player_who_was_not_to_move():
    session = begun()
    away = session.awaited[0]
    by, other = (seat for seat in session.people if seat != away)
    session.time_out(by, "stand-in")
    dicts = as_dicts(session.record)
    dicts[-1]["event"]["seats"] = [other]
    assert "not waiting for that player" in str(audit(log_file(forged(dicts))).problem)


def test_a_player_who_is_out_holds_nobody_up_and_cannot_end_the_game():
    session = begun("indian", [*THREE, "human:Dee"], target=40)
    play_on(session, lambda at: at.stage == "showdown" and at.scene(1).out)
    out = session.scene(1).out
    assert session.stage == "showdown"
    assert set(session.awaited) == set(session.people) - set(out)
    with pytest.raises(IllegalMoveError, match="out already"):
        session.retire(out[0])
    with pytest.raises(IllegalMoveError, match="every person is out"):
        session.skip_hand(out[0])


def test_a_player_who_is_out_among_bots_may_skip_to_the_end():
    session = begun("indian", ["human:Ann", "normal", "normal", "normal"], target=101)
    while not session.may_skip(1):
        if not session.advance():
            session.play(1, session.moves(1)[0]) if session.turn else session.ready(1)
    assert session.awaited == [1]
    while not session.finished:
        session.skip_hand(1)
    assert session.winners
