"""Histories from one seat, hands that are only a score, and the score pad."""

import re
from pathlib import Path

import pytest

from rummy import (
    IllegalMoveError,
    Library,
    Playback,
    ScorePad,
    audit,
    installed,
    load,
    retry,
    review,
)
from rummy.records.history import format_history, history_of
from tests.rulebooks import FILE_GAMES, GAMES
from tests.support import (
    DEFENDER,
    KNOCKER,
    as_dicts,
    first,
    forged,
    hand_toml,
    history_file,
    log_file,
    played,
    rummy,
    rummy_json,
    short_rules,
)

OPENING = ["p1 pass", "p2 pass", "p1 draw Ah", "p1 discard Kd", "p2 draw", "p2 discard Qh"]
OUR_KNOCK = ["p1 take Ts", "p1 knock Kd"]
THEIR_KNOCK = [*OPENING[:5], "p2 knock Qh melds 7c 7d 7h, Jc Jd Jh, 2d 3d 4d"]


def from_one_seat(*moves, more="", **keys):
    return history_file(hand_toml(*moves, dealt=(KNOCKER, "??"), **keys) + more)


def score(outcome, *points):
    return f"[[hands]]\noutcome = {outcome!r}\npoints = {list(points)}\n"


def as_seen_by_p1(record, *, shows, laid_out=()):
    """`laid_out` has the cards that everyone sees as soon as they come, if they were noted."""

    def seen(cards):
        return " ".join([*(card for card in cards.split() if card in laid_out), "??"])

    def masked(drawing):
        return f"{drawing[1]} {seen(drawing[3])}" if seen(drawing[3]) != "??" else drawing[1]

    history = history_of(record)
    playback = Playback(record)
    for number, hand in enumerate(history.hands, 1):
        hand.dealt[1:] = [cards and seen(cards) for cards in hand.dealt[1:]]
        hand.feet[1:] = map(seen, hand.feet[1:])
        hand.moves = [re.sub(r"^(p[2-9] (draw|buy|replace)) (.*)", masked, m) for m in hand.moves]
        end = max(at for at, each in enumerate(playback.moments) if each.hand == number)
        zones = [playback.table(end).hand_of(seat) for seat in range(1, len(hand.dealt) + 1)]
        held = [zone.cards if zone else () for zone in zones]
        hand.shown = [" ".join(map(str, cards)) for cards in held] * shows
        hand.outcome = audit(record).hands[number - 1].outcome
    Path("seen.toml").write_text(format_history(history))
    return audit("seen.toml")


@pytest.mark.one_quick_case
@pytest.mark.parametrize("shows", [True, False])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("gin", {"rules": {"target": 80}}),
        ("gin", {"variants": ["oklahoma", "joker"], "rules": {"target": 60}}),
        ("gin", {"variants": ["straight"], "rules": {"fiftieth-card": True, "target": 60}}),
        *((game, {"rules": short_rules(game)}) for game in ("basic", "indian")),
        ("rummy500", {"rules": {"target": 200}, "seed": 4}),
    ],
)
def test_a_game_written_from_one_seat_gives_the_same_result(game, options, shows):
    whole = played(("normal", "hard"), game=game, **options)
    verdict = as_seen_by_p1(whole, shows=shows)
    assert verdict.ok, verdict.problem
    assert (verdict.totals, verdict.finished) == (audit(whole).totals, True)
    assert verdict.checks["rules"].status == ("passed" if shows else "unchecked")
    assert audit(verdict.record).notes == verdict.notes
    Path("again.toml").write_text(verdict.record.as_history())
    assert load("again.toml").lines == verdict.record.lines


@pytest.mark.parametrize(
    "game", [pytest.param(game, marks=pytest.mark.slow) for game in (*GAMES, *FILE_GAMES)]
)
def test_every_game_of_bots_is_accepted_as_one_seat_saw_it(game):
    for seed, seats in enumerate(installed().game_class(game).seats[:2]):
        players = ("normal", "easy", "hard", "normal")[:seats]
        whole = played(players, game=game, rules=short_rules(game), seed=seed)
        for shows in (True, False):
            verdict = as_seen_by_p1(whole, shows=shows)
            assert (verdict.problem, verdict.totals) == (None, audit(whole).totals)
            assert audit(verdict.record).notes == verdict.notes


@pytest.mark.one_quick_case
@pytest.mark.parametrize(("game", "seed"), [("canasta", 0), ("canasta", 2), ("samba", 1)])
def test_a_hand_is_followed_past_another_seats_red_threes_only_if_they_are_written(game, seed):
    whole = played(("normal",) * 4, game=game, rules=short_rules(game), seed=seed)
    unchecked = "in hand 1, the last moves turn on unseen cards, and were not checked"
    assert unchecked in as_seen_by_p1(whole, shows=True).notes
    verdict = as_seen_by_p1(whole, shows=True, laid_out=("3d", "3h"))
    assert (verdict.totals, verdict.checks["rules"].status) == (audit(whole).totals, "passed")
    Path("again.toml").write_text(verdict.record.as_history())
    assert audit("again.toml").notes == verdict.notes


def test_the_seen_seat_is_reviewed_as_in_the_whole_game_and_the_other_not_at_all():
    whole = played(("normal", "hard"), rules={"target": 40})
    found = review(as_seen_by_p1(whole, shows=True).record)
    assert found.decisions == review(whole, seats=[1]).decisions


def test_no_stand_in_is_ever_shown():
    path = from_one_seat(*OPENING, upcard="9c", points=[0, 12], more='outcome = "knock"\n')
    path.write_text(path.read_text() + score("gin", 30, 0))
    rummy("import", path)
    record, known = load(path), {*KNOCKER.split(), "9c", "Ah", "Qh"}
    playback = Playback(record)
    texts = [
        record.as_text(),
        record.as_history(),
        str(Library().rows("SELECT * FROM hand_results")),
    ]
    for seat in (None, 1, 2):
        texts.append(record.as_text(seat=seat))
        for at in range(len(playback.moments)):
            texts += [*playback.lines(at, seat), str(playback.table(at, seat))]
    assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b", " ".join(texts))) == known
    assert [each["hands_won"] for each in rummy_json("stats", "--player", "Ann")] == [1, 1]


@pytest.mark.parametrize(
    ("moves", "keys", "place", "message"),
    [
        (
            [*OPENING[:5], "p2 discard 2s"],
            {},
            6,
            "2s is not in the hand: it has been seen elsewhere",
        ),
        ([*OPENING, "p1 draw Qh"], {}, 7, "Qh cannot come from the stock"),
        ([*OPENING, "p1 draw"], {}, 7, "must name each card drawn"),
        ([*OPENING, "p2 draw"], {}, 7, "it is p1's move"),
        ([*OPENING[:4], "p2 discard Qh"], {}, 5, "a turn starts with a card"),
        ([*OUR_KNOCK, "p2 show melds 6c 6s 6d"], {"points": [9, 0]}, 3, "6c is not in the hand"),
        ([*OUR_KNOCK, "p2 show layoff Kh"], {"points": [9, 0]}, 3, "Kh cannot be laid off"),
        ([*OUR_KNOCK, "p2 show melds 2c 2d 2h"], {}, None, "state its points"),
        ([*OUR_KNOCK, "p2 show melds 2c 2d 2h"], {"points": [67, 0]}, None, "from 3 to 66, not 67"),
        (
            OUR_KNOCK,
            {"points": [95, 0], "more": 'shown = ["", "2c 2d 2h Qh Qd Qc 5d 5c 5h"]'},
            None,
            "not 95",
        ),
        (
            [*OPENING[:5], "p2 knock ??"],
            {"points": [0, 9], "more": f'shown = ["", "{DEFENDER}"]'},
            None,
            "the limit is 10",
        ),
        (OUR_KNOCK, {"points": [0, 3]}, None, "p2's win scores from 25 to 29"),
        (THEIR_KNOCK, {"points": [0, 30]}, None, "p2's win scores from 12 to 21"),
        (OUR_KNOCK, {"more": 'shown = ["", "Kd"]'}, None, "shown has Kd, which p2 cannot hold"),
        (OUR_KNOCK, {"points": [36, 0], "more": f'shown = ["", "{DEFENDER}"]'}, None, "[37, 0]"),
    ],
)
def test_what_is_impossible_is_refused_with_its_hand_and_move(moves, keys, place, message):
    problem = audit(from_one_seat(*moves, **keys)).problem
    assert (problem.hand, problem.move) == (1, place)
    assert message in problem.message


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        (score("gin", 12, 0), "p1's gin scores from 25"),
        (score("knock", 12, 3), "one seat at most scores"),
        (score("nock", 12, 0), "did you mean 'knock'"),
        (score("dead", 12, 0), "p1's dead is not possible"),
        (score("knock", 12), "points needs 2 numbers"),
        ("[[hands]]\npoints = [40, 0]", "give the hand's outcome"),
        ('[[hands]]\noutcome = "gin"', "points is missing"),
    ],
)
def test_a_score_must_be_possible(hand, message):
    assert message in str(audit(history_file(hand)).problem)


def test_the_cards_shown_are_enough_to_score_a_hand_and_add_to_a_stored_copy():
    rummy("import", from_one_seat(*OUR_KNOCK, points=[37, 0]))
    path = from_one_seat(*OUR_KNOCK, more=f'shown = ["", "{DEFENDER}"]')
    assert audit(path).totals == (37, 0)
    assert "extends" in rummy("import", path).stdout


def test_a_knock_may_throw_its_card_face_down():
    knock = THEIR_KNOCK[-1].replace("Qh", "??")
    verdict = audit(from_one_seat(*OPENING[:5], knock, points=[0, 20]))
    assert (verdict.problem, verdict.hands[0].outcome) == (None, "knock")
    assert knock in verdict.record.as_history()


def test_a_pad_is_not_taken_for_another_game_or_resumed_by_accident():
    rummy("score", "gin", "--players", "Ann,Bob", typed="Ann 12\n")
    assert "no unfinished game" in rummy("resume", status=2).stderr
    assert "imported as" in rummy("import", history_file(score("knock", 12, 0))).stdout
    assert "low scores win" in rummy("score", "indian", typed="p1 30\n").stdout


def test_the_audit_says_what_it_could_not_check():
    path = from_one_seat(*THEIR_KNOCK, points=[0, 20], more=score("dead", 0, 0))
    (verdict,) = rummy_json("audit", path)
    assert [hand["outcome"] for hand in verdict["hands"]] == ["knock", "dead"]
    assert verdict["notes"] == [
        "in hand 1, some cards of p2 were not seen",
        "in hand 1, the score rests on unseen cards, so it is taken as stated",
        "in hand 2, only the score is known, and it is taken as stated",
    ]


def test_a_dealt_game_cannot_pass_a_result_off_as_stated():
    dicts = as_dicts(played())
    first(dicts, "dealt")["event"]["unseen"] = {"seats": [2], "places": [10], "shown": []}
    assert "states unseen" in audit(log_file(forged(dicts))).problem.message
    dicts = as_dicts(played())
    stated = {"event": {"type": "stated", "outcome": "gin", "points": [99, 0], "moves": []}}
    assert "only for a hand in play that has unseen" in str(
        audit(log_file(forged([*dicts[:3], stated]))).problem
    )


def test_a_move_from_a_real_game_can_be_retried_with_the_unseen_cards_dealt_by_chance():
    record = load(from_one_seat(*OPENING, "p1 draw Ac", "p1 discard 9s", upcard="9c"))
    session = retry(record, hand=1, move=8)
    assert session.names == ("Ann", "expert")
    while session.hand == 1 and not session.finished:
        session.play(1, session.moves(1)[0])
    verdict = audit(session.record)
    assert (verdict.ok, verdict.notes) == (
        True,
        [f"it is a practice game, from game {record.id}, and so is unrated"],
    )


def test_the_pad_keeps_bonuses_boxes_and_hollywoods_columns():
    typed = "Ann gin 14\nbob: undercut 2\nAnn 70\nundo\nAnn 7\nAnn gin =52\nnonsense\ndead\n"
    typed += "p1 gin =40\n"
    said = rummy(
        "score", "gin", "--players", "Ann,Bob", "--variant", "hollywood", typed=typed
    ).stdout
    assert "Gin: Ann scored 39." in said
    assert "Not understood: unknown name or word 'nonsense'" in said
    (record,) = Library()
    assert [hand.points[0] - hand.points[1] for hand in audit(record).hands] == [
        39,
        -27,
        7,
        52,
        0,
        40,
    ]
    assert re.search(r"Column 1 .*Boxes +100 +25\n.*Game bonus +100", said, re.DOTALL)
    rummy("score", "gin", "--resume", record.id[:6], typed="Ann 12\n\n")
    (listing,) = Library().games()
    assert (listing.finished, listing.hands, listing.winners) == (True, 7, [1])
    assert Library().stats(player="Ann")[0].hands == 7


def test_the_pad_knows_who_sits_out_and_keeps_other_games():
    pad = ScorePad("gin", ["Ann", "Bob", "Cy"], variants=["winner-stays"])
    assert pad.next_hand == "Hand 1, dealt by Cy, without Bob"
    with pytest.raises(IllegalMoveError, match="Bob sits out"):
        pad.add("Bob 5")
    pad = ScorePad("canasta", "ABCD", rules={"target": 1000})
    pad.add("1200 -35 1200 -35")
    assert audit(pad.record).winners == (1, 3)
