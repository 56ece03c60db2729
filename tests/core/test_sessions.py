"""Playing from Python."""

import sys
from pathlib import Path

import pytest

import rummy
from rummy import Bot, IllegalMoveError, NotationError, PluginError, SetupError
from rummy.sessions import status
from tests.support import short_rules

GAMES = rummy.installed().game_names()


class FirstMove(Bot):
    def choose(self, turn):
        return turn.moves()[0]


def seats(game):
    return ["human:Ann", *["hard"] * (rummy.installed().new_game(game).rules.seats - 1)]


def play_on(game, moves=10**6):
    while not game.finished and moves:
        seat = game.awaited[0]
        game.play(seat, game.moves(seat)[0])
        moves -= 1
    return game


@pytest.mark.one_quick_case
@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_played_saved_audited_and_reviewed(name):
    game = play_on(rummy.start(name, seats(name), rules=short_rules(name), seed=1, db="games.db"))
    verdict = rummy.audit(game.record, bots=True)
    assert (verdict.ok, verdict.totals, verdict.winners) == (True, game.totals, game.winners)
    assert (bool(game.winners), game.awaited, game.moves(1)) == (True, [], [])
    assert [path.name for path in Path().iterdir()] == ["games.db"]
    with rummy.Library("games.db") as library:
        assert [rummy.review(record).id for record in library] == [game.id]


def test_a_game_is_not_saved_unless_asked():
    play_on(rummy.start("gin", ["human", "easy"]), 4)
    assert not list(Path().iterdir())


def test_a_resumed_game_goes_on_as_if_it_had_not_stopped():
    whole = play_on(rummy.start("gin", seats("gin"), seed=2))
    with rummy.start("gin", seats("gin"), seed=2, db="games.db") as first:
        scene = play_on(first, 5).scene(1)
    again = rummy.resume(first.id[:6], db="games.db")
    assert (again.scene(1), again.seq) == (scene, first.seq)
    assert play_on(again).story(1, since=0) == whole.story(1, since=0)
    assert rummy.resume(first.id, db="games.db").totals == whole.totals


def test_a_refused_answer_changes_nothing():
    game = rummy.start("gin", ["human:Ann", "human:Bob"], seed=1)
    (seat,), lines = game.awaited, game.record.lines
    for answer, error, reason in (
        (lambda: game.play(seat, "jump"), NotationError, "unknown move"),
        (lambda: game.play(seat, "draw"), IllegalMoveError, "take it or pass"),
        (lambda: game.play(seat, None), IllegalMoveError, "a Move or its text"),
        (lambda: game.play(3 - seat, "pass"), IllegalMoveError, "waiting for Bob to move"),
        (lambda: game.hint(3 - seat), IllegalMoveError, "waiting for Bob to move"),
        (lambda: game.ready(seat), IllegalMoveError, "waiting for Bob to move"),
        (lambda: game.add_phrase("late"), IllegalMoveError, "before its first deal"),
        (lambda: game.view(0), SetupError, "seats are 1 to 2"),
    ):
        with pytest.raises(error, match=reason):
            answer()
    assert game.record.lines == lines


def test_a_hint_is_logged_once_however_often_it_is_asked_for():
    game = rummy.start("gin", seats("gin"), seed=1)
    assert game.hint(1) == game.hint(1)
    assert game.record.as_text().count("took a hint") == 1
    game.play(1, game.hint(1).move)


def test_the_story_since_a_point_runs_across_hands_and_adds_up():
    game = rummy.start("gin", seats("gin"), seed=1)
    told = game.story(1, since=0)
    while not game.finished:
        seq = game.seq
        told += play_on(game, 1).story(1, since=seq)
    assert told == game.story(1, since=0)
    deals = [line.split(".")[0] for line in told if line.startswith("Hand ")]
    assert deals == [f"Hand {number}" for number in range(1, game.hand + 1)]


def test_a_paced_game_takes_one_step_at_a_time():
    game = rummy.start("gin", ["easy", "easy"], seed=1, paced=True)
    stages = [game.stage]
    while not game.finished:
        seq = game.seq
        assert game.advance()
        assert 0 < game.seq - seq <= 2
        stages.append(game.stage)
    assert list(dict.fromkeys(stages)) == ["phrase", "play", "showdown", "over"]
    assert not game.advance()


def test_a_game_stops_at_the_limit_of_hands_with_no_winner(monkeypatch):
    monkeypatch.setattr(status, "MAX_HANDS", 2)
    game = rummy.start("gin", ["easy", "easy"], rules={"target": 10_000})
    assert (game.finished, game.hand, game.winners) == (True, 2, ())


def test_a_class_plays_wherever_a_name_does():
    class Local(FirstMove):
        pass

    for bot, name in (FirstMove, "first-move"), (Local, "local"):
        report = rummy.simulate("gin", [bot, "easy"], games=2, seed=1, save="library.db")
        assert [player.name for player in report.players] == [name, "easy"]
    with pytest.raises(SetupError, match="put it in a module"):
        rummy.simulate("gin", [Local, "easy"], games=2, workers=2)
    with pytest.raises(SetupError, match="not an instance"):
        rummy.start("gin", ["human", Local()])

    first = rummy.start("gin", ["human", Local], rules={"target": 1}, seed=1, db="library.db")
    with pytest.raises(SetupError, match=r"bots=\["):
        rummy.resume(db="library.db")
    with pytest.raises(SetupError, match="played by local"):
        rummy.resume(db="library.db", bots=[FirstMove])
    game = play_on(rummy.resume(db="library.db", bots=[Local]), 6)
    assert (game.id, game.seq > first.seq) == (first.id, True)
    verdict = rummy.audit(rummy.Library().load(game.id, reveal=True), bots=True)
    assert "not an installed bot" in verdict.checks["bots"].detail


def test_an_installed_class_is_logged_as_its_name_is_and_a_subclass_is_not():
    hard = rummy.installed().find("bot", "hard", "gin")
    game = rummy.start("gin", [hard, type("Harder", (hard,), {})], rules={"target": 1})
    assert game.names == ("hard", "harder")
    assert "bot moves are what" in rummy.audit(game.record, bots=True).checks["bots"].detail
    with pytest.raises(SetupError, match="plays gin, not basic"):
        rummy.start("basic", ["human", hard])


def test_a_game_goes_on_after_its_bot_has_failed():
    class Flaky(FirstMove):
        is_broken = False

        def choose(self, turn):
            assert not self.is_broken
            return super().choose(turn)

    game = rummy.start("gin", ["human", Flaky], seed=1)
    Flaky.is_broken = True
    with pytest.raises(PluginError, match="the bot 'flaky' failed"):
        play_on(game)
    Flaky.is_broken = False
    assert (game.awaited, game.advance(), game.awaited) == ([], True, [1])


def test_a_rematch_starts_a_program_afresh():
    Path("bot.py").write_text(
        "import json, sys\n"
        "for number, line in enumerate(map(json.loads, sys.stdin)):\n"
        "    assert number or line['events'][0]['type'] == 'dealt'\n"
        "    print(json.dumps({'move': line['moves'][0]}), flush=True)\n"
    )
    first = rummy.start("gin", [f"exec:{sys.executable} bot.py", "hard"], rules={"target": 1})
    second = first.rematch()
    assert (second.finished, second.names, second.id != first.id) == (True, first.names, True)
