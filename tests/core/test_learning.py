"""Practice games, cached reviews, progress and drills."""

import re
from unittest.mock import patch

import pytest

import rummy as api
from rummy import IllegalMoveError, Library, audit, drill, load, progress, retry, review
from rummy.coaching import decisions, drills
from rummy.coaching.progress import rating_of
from rummy_plugins.gin.expert import Expert
from tests.screens import advice
from tests.support import history_file, log_file, played, rummy, rummy_json, stored


def anns_game(seed=1, hinted=False, **rules):
    """Ann throws her lowest card."""
    game = api.start(
        "gin", ["human:Ann", "normal"], seed=seed, db=Library(), rules={"target": 1} | rules
    )
    while not game.finished:
        if hinted:
            game.hint(1)
        throws = [move for move in game.moves(1) if str(move).startswith("discard")]
        game.play(1, min(throws, key=lambda move: move.card.rank, default=game.moves(1)[0]))
    return game.record


def test_a_retry_forks_a_practice_game_and_leaves_the_original_as_it_was():
    record = anns_game(target=100)
    mistake = next(each for each in review(record, seats=[1]).mistakes if each.hand == 2)
    before = Library().stats()
    game = retry(record, hand=2, move=mistake.move, db=Library())
    assert game.table(1) == api.analyse(record, hand=2, move=mistake.move).table
    while not game.finished:
        game.play(1, advice(game))
    assert Library().load(record.id).lines == record.lines
    assert audit(game.record, bots=True).ok
    assert (
        game.record.heading[1] == f"Practice, from game {record.id} at hand 2, move {mistake.move}."
    )
    assert [each.practice for each in Library().games()] == [True, False]
    for _ in range(2):
        stats = Library().stats()
        assert [each for each in stats if not each.practice] == before
        assert {(each.games, each.hands) for each in stats if each.practice} == {(1, game.hand - 1)}
        Library().rebuild()
    assert "gin, practice games" in rummy("stats").stdout
    path = history_file()
    path.write_text(game.record.as_history())
    assert load(path).header.is_practice


@pytest.mark.parametrize("game", ["gin", "rummy500", "contract"])
def test_a_move_is_taken_back_in_a_practice_game(game):
    seats = api.installed().new_game(game).rules.seats
    session = api.start(game, ["human:Ann", *["easy"] * (seats - 1)], seed=1, db=Library())
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        session.take_back()
    for _ in range(3):
        table = session.table(1)
        session.play(1, advice(session))
    practice = session.take_back()
    assert practice.table(1) == table
    assert api.resume(db=Library()).id == practice.id != session.id
    assert Library().load(session.id).lines == session.record.lines


def test_friends_cannot_take_a_move_back():
    with pytest.raises(IllegalMoveError, match="only against bots"):
        api.start("gin", ["human:Ann", "human:Bob"]).take_back()


def test_take_back_and_retry_at_the_command_line():
    said = rummy("play", "gin", "--seed", 3, typed="take\nKc\nback\nQs\n").stdout
    assert re.search(
        r"Practice, from game \w+ at hand 1, move 3.*You discarded Qs", said, re.DOTALL
    )
    assert "--reveal" in rummy("retry", "last", status=2).stderr
    path = log_file(played(("easy", "normal")).lines)
    said = rummy("retry", path, "--hand", 1, "--move", 4, "--vs", "hard").stdout
    assert re.search(r"Players: .*hard.*Your hand", said, re.DOTALL)


def test_reviews_are_kept_until_the_coach_or_the_game_changes():
    stored(*(played(seed=seed, rules={"target": 1}) for seed in range(2)))
    found = rummy_json("review", "--all")
    with patch.object(decisions, "grade", side_effect=KeyError):
        assert rummy_json("review", "--all") == found
        assert rummy("review", "--all").stdout.count("normal") == 2
        with patch.object(Expert, "version", "later"):
            rummy("review", "--all", status=70)


def test_progress_rates_a_player_and_leaves_out_hints_and_practice():
    records = [anns_game(seed) for seed in range(5)]
    found = progress(db=Library())
    assert (found.player, [game.id for game in found.games]) == ("Ann", [r.id for r in records])
    assert found.interval[0] <= found.rating <= found.interval[1] < found.levels["normal"]
    assert [kind.cost for kind in found.kinds] == sorted(
        (k.cost for k in found.kinds), reverse=True
    )
    assert all(kind.example.kind == kind.kind for kind in found.kinds)

    hinted = anns_game(9, hinted=True)
    retry(records[0], hand=1, move=1, db=Library())
    later = progress("ann", db=Library())
    assert (later.rating, later.games) == (found.rating, found.games)
    assert later.left_out["decisions with a hint"] == review(hinted).players[0].hints
    assert Library().stats(player="Ann")[0].hints >= later.left_out["decisions with a hint"]
    assert re.search(
        r"Rating: .*█.*Kind of mistake.*rummy analyse", rummy("progress").stdout, re.DOTALL
    )
    assert "did you mean 'Ann'" in rummy("progress", "Anne", status=2).stderr


def test_ratings_meet_the_levels_and_fall_with_the_loss():
    assert [rating_of(loss, Expert.scale) for _, loss, _ in Expert.scale] == [
        r for *_, r in Expert.scale
    ]
    ratings = [rating_of(loss / 10, Expert.scale) for loss in range(30)]
    assert ratings == sorted(set(ratings), reverse=True)


def test_a_missed_problem_comes_back_until_it_is_learnt_and_a_solved_one_does_not():
    anns_game(2)

    def due(later=0):
        today = drills._day
        with patch.object(drills, "_day", lambda days: today(days + later)):
            return {each.mistake.move: each for each in drill(db=Library())}

    solved, *_, missed = due().values()
    assert not solved.answer(solved.mistake.best).mistake
    with pytest.raises(IllegalMoveError):
        missed.answer("big-gin")
    assert missed.answer(missed.mistake.played).mistake
    assert next(iter(due())) == missed.mistake.move
    for back_after in (1, 4):
        missed.answer(missed.mistake.best)
        assert [missed.mistake.move in due(days) for days in (back_after - 1, back_after)] == [
            False,
            True,
        ]
    missed.answer(missed.mistake.best)
    assert {solved.mistake.move, missed.mistake.move}.isdisjoint(due(400))


def test_a_drill_at_the_command_line():
    assert "nobody has played gin" in rummy("drill", status=2).stderr
    anns_game(2)
    one, two, *_ = (each.mistake for each in drill(db=Library()))
    said = rummy("drill", "--limit", 3, typed=f"xyzzy\n{one.best}\n{two.played}\nskip\n").stdout
    assert re.search(r"Not understood.*Right\..*Missed\..*Solved 1 of 2", said, re.DOTALL)
    assert "missed before" in rummy("drill").stdout


def test_stats_are_narrowed_by_date_and_variant():
    stored(played(), played(seed=2, variants=["oklahoma", "classic"]))
    whole = rummy_json("stats")
    assert rummy_json("stats", "--since", "2026-01-02") == whole
    assert rummy_json("stats", "--since", "2026-01-03") == []
    assert {each["games"] for each in rummy_json("stats", "--variant", "Classic")} == {1}
