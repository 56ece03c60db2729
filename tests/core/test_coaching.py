import re
from collections import Counter

import pytest

from rummy import Record, Voice, audit, installed, review
from rummy.coaching.decisions import Grader
from rummy.coaching.hints import find_hint, strongest_bot
from tests.support import (
    KNOCKER,
    as_dicts,
    first,
    forged,
    hand_toml,
    history_file,
    log_file,
    new_match,
    played,
    rummy,
    rummy_json,
)

VOICE = Voice(["Ann", "Bob"])


def reviewed(*moves, **deal):
    verdict = audit(history_file(hand_toml(*moves, **deal)))
    assert verdict.ok, verdict.problem
    return review(verdict.record)


def hinted_game(players=("normal", "easy"), **options):
    match, bots = new_match(players, **options)
    while not match.ending:
        if match.turn is None:
            match.deal()
            continue
        if match.moves_made % 3 == 0:
            match.apply(match.next_hint(find_hint(match, Voice(players)).bot))
        match.play_bot(bots[match.turn])
    return Record(match.journal.lines)


def test_breaking_a_meld_for_nothing_is_flagged():
    dealt = ("7s 8s 9s Jc Jd Jh 2c 5h Kd Qs", "Qh 3c 9d 7c 5d 5s 2d 4c 2h As")
    found = reviewed("p1 pass", "p2 pass", "p1 draw 4d", "p1 discard 8s", dealt=dealt, upcard="Kc")
    assert found.mistakes[0].played == "discard 8s"
    assert "8s belongs in the meld 7s 8s 9s" in found.mistakes[0].reason


def test_a_review_ends_with_the_habits_that_cost_most():
    found = review(played(("easy", "expert"), seed=2))
    costs = Counter()
    for mistake in found.mistakes:
        costs[mistake.kind] += mistake.cost
    ((kind, cost),) = costs.most_common(1)
    habit, advice = installed().new_bot("expert", "gin").habits[kind]
    easy, expert = found.players
    assert easy.habits[0].startswith(habit)
    assert easy.habits[0].endswith(f"for about {round(cost)} points. {advice}")
    assert len(easy.habits) <= 2
    assert expert.habits == ()
    assert all(mistake.reason for mistake in found.mistakes)


def test_declining_gin_is_flagged():
    dealt = ("2s 3s 4s 6c 6d 6h 8s 9s Ts Kd", "Qh Jc 9d 7c 5d 5s 2d 2c 2h Kh")
    kept = reviewed("p1 take Js", "p1 discard Kd", dealt=dealt, upcard="Js").mistakes[0]
    assert (kept.played, kept.best[:8]) == ("discard Kd", "knock Kd")
    assert reviewed("p1 pass", dealt=dealt, upcard="Js").mistakes[0].best == "take"


def test_feeding_a_known_run_is_flagged():
    dealt = ("Kd 8h Ks 2c 2d 2h 4s 5c 3d Th", "7h Qc Qd 6c 5d 5s As 3c 4c Jc")
    moves = ["p1 pass", "p2 take 9h", "p2 discard Qc", "p1 draw Ac", "p1 discard Th"]
    moves += ["p2 take Th", "p2 discard Qd", "p1 draw Qs", "p1 discard 8h"]
    (fed,) = [
        each for each in reviewed(*moves, dealt=dealt, upcard="9h").mistakes if each.move == 9
    ]
    assert "opponent took 9h Th, so 8h would meld in their hand" in fed.reason


def test_a_missed_layoff_at_a_real_table_costs_its_points():
    found = reviewed("p1 take Ts", "p1 knock Kd", "p2 show melds 2c 2d 2h layoff 5s")
    assert [each.cost for each in found.mistakes if each.seat == 2] == [10]


def test_a_review_does_not_depend_on_hidden_cards():
    def graded(other, drawn):
        moves = ["p1 take Ts", "p1 discard 6c", f"p2 draw {drawn}", "p2 discard Kc"]
        found = reviewed(*moves, "p1 draw Qc", "p1 discard 4h", dealt=(KNOCKER, other)).decisions
        return [[each for each in found if each.seat == seat] for seat in (1, 2)]

    ours, theirs = graded("Kc Jc 9d 7c 5d 5s 2d 2c 2h Js", "Ah")
    ours_again, theirs_again = graded("Kc Kh Ks 3c 4c 5c 4d 5h Td Jd", "Qd")
    assert ours == ours_again
    assert [each.cost for each in ours if each.cost]
    assert theirs != theirs_again


def test_a_meld_written_in_another_order_is_the_coachs_move():
    def agrees(meld):
        hands = ["Ad 2d 3d 4d 5d 6d 7d 8d 9d Td", "2c 4s 6c 8h Kc Ah 3s 5h 7c Qs"]
        path = history_file(hand_toml("p1 draw Jd", f"p1 meld {meld}", dealt=hands, upcard="7s"))
        path.write_text(path.read_text().replace('"gin"', '"basic"'))
        return review(audit(path).record).decisions[-1].agrees

    run = [f"{rank}d" for rank in "A23456789TJ"]
    assert [agrees(" ".join(run)), agrees(" ".join(reversed(run)))] == [True, True]


@pytest.mark.slow
def test_average_loss_ranks_the_levels():
    losses = []
    for level in ("easy", "normal", "hard", "expert"):
        games = [played((level, "patient"), seed=n) for n in range(3)]
        costs = [each.cost for game in games for each in Grader(game, None).decisions(1)]
        losses.append(sum(costs) / len(costs))
    assert losses == sorted(set(losses), reverse=True)
    assert losses[-1] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"variants": ["straight"], "rules": {"fiftieth-card": True, "target": 30}},
        {"variants": ["winner-stays", "oklahoma"], "players": ("easy", "hard", "normal")},
        {"players": ("random", "patient"), "rules": {"fiftieth-card": True, "target": 50}},
    ],
)
def test_any_gin_game_is_reviewed_and_only_costs_over_the_noise_are_mistakes(options):
    found = review(played(**options))
    assert found.mistakes
    assert all(each.mistake == (each.cost > found.noise) for each in found.decisions)
    assert [each.cost for each in found.mistakes] == sorted(
        (each.cost for each in found.decisions if each.mistake), reverse=True
    )


def test_a_review_has_the_chance_of_winning_and_says_what_was_luck():
    record = played(("easy", "hard"), seed=2)
    found = review(record)
    easy, hard = found.players
    points = [sum(hand.points[seat] for hand in audit(record).hands) for seat in (0, 1)]
    assert (easy.lead, easy.luck) == (points[0] - points[1], -hard.luck)
    assert easy.luck > easy.lead
    assert review(record, seats=[1]).players == [easy]
    chances = [each.chance for each in found.decisions if each.seat == 2]
    assert 0.3 < chances[0] < 0.7 < chances[-1]
    shown = rummy("review", log_file(record.lines), "--brief").stdout
    assert re.search(r"100%│.*50%│.*█.*from luck", shown, re.DOTALL)


def test_hints_are_logged_and_change_nothing_else():
    record = hinted_game(("hard", "patient"), rules={"target": 20})
    verdict = audit(record, bots=True)
    assert verdict.checks["bots"].status == "passed"
    assert any("hint" in note for note in verdict.notes)
    assert record.as_history() == played(("hard", "patient"), rules={"target": 20}).as_history()
    assert "hard took a hint." in record.as_text()
    assert review(record).players[0].hints


def test_a_hint_moved_to_the_other_seat_fails_the_audit():
    dicts = as_dicts(hinted_game(rules={"target": 1}))
    hint = first(dicts, "hint")["event"]
    hint["seat"] = 3 - hint["seat"]
    assert "states seat" in audit(log_file(forged(dicts))).problem.message


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", ["basic", "rummy500", "canasta"])
def test_a_game_with_no_coach_uses_its_strongest_level_and_says_what_a_review_lacks(game, no_coach):
    assert strongest_bot(installed().new_game(game), installed()).name == "hard"
    record = hinted_game(("hard", "easy"), game=game, rules={"target": 30})
    (found,) = rummy_json("review", log_file(record.lines))
    hard, easy = found["players"]
    assert "can put a cost on a move" in found["note"]
    assert (found["mistakes"], hard["average_loss"]) == ([], None)
    assert hard["agreed"] == hard["decisions"] > 0
    assert easy["agreed"] < easy["decisions"]


def test_hint_and_review_at_the_command_line():
    told = rummy("play", "gin", "--seed", 3, typed="hint\ntake\nhint\n5d\nquit\n").stdout
    assert told.count("Hint from expert: ") == 2
    assert rummy("replay", "last").stdout.count("You took a hint.") == 2
    hidden = rummy("review", "last")
    assert "--reveal" in hidden.stderr
    assert "Hand 1" not in hidden.stdout
    shown = rummy("review", "last", "--reveal", "--as", "you").stdout
    assert shown.index("Loss per decision") < shown.index("(hint taken)")
    assert "there is no hand 4" in rummy("review", "last", "--hand", 4, status=2).stderr
    assert "neither a file" in rummy("review", "nothing", status=2).stderr
