"""What the pad takes, what it refuses, and how it is corrected."""

import re
import shutil
from datetime import date
from pathlib import Path

import pytest

from rummy import (
    Dealt,
    HandEnded,
    Library,
    NotationError,
    RummyError,
    ScorePad,
    SetupError,
    StaleGameError,
    audit,
    installed,
)
from rummy_plugins.melding import Counted
from tests.rulebooks import FILE_GAMES, GAMES
from tests.support import ROOT, as_dicts, forged, log_file, played, rummy, rummy_json, short_rules

NAMES = ["Ann", "Bob", "Cy", "Di", "Eve", "Fay"]


def pad_of(game, seats=2, *entries, db=None, **setup):
    pad = ScorePad(game, NAMES[:seats], db=db, **setup)
    for entry in entries:
        pad.add(entry)
    return pad


def results(record):
    return [event for event in record.outline if isinstance(event, HandEnded)]


@pytest.mark.parametrize(
    "typed",
    [
        "1,250 -430",
        "1250, -430",
        " 1.250  \u2212430 ",
        "1\u202f250\xa0\u2013430",
        "\uff11\uff12\uff15\uff10 / -430",
        "1,250 -430 1,250 -430",
        "ANN 1,250; bob: -430",
        "Bob and Di -430, Ann & Cy 1,250 points.",
        "p4 -430 p3 +1250",
    ],
)
def test_scores_are_read_as_people_type_them(typed):
    assert results(pad_of("canasta", 4, typed).record)[0].points == (1250, -430, 1250, -430)


@pytest.mark.parametrize(
    ("game", "seats", "typed", "points", "winners"),
    [
        ("canasta", 4, "1,250 1,250", [1250] * 4, ()),
        ("canasta", 4, "1250 430 out Bob", [1250, 430] * 2, (2, 4)),
        (
            "canasta",
            4,
            "Ann out 1 natural 2 mixed 4 red threes melded 420, Cy left Jk 2c 5; "
            "Bob red threes 0 left 100",
            [500 + 600 + 800 + 100 + 420 - 75, -100] * 2,
            (1, 3),
        ),
        ("canasta", 2, "Ann 1 red three left 90, Bob 50", [-190, 50], ()),
        (
            "hand-and-foot",
            2,
            "Ann 1 wild 1 clean melded 400 left 5 wild, Bob 0",
            [1500 + 500 + 400 - 25, 0],
            (),
        ),
        ("rummy500", 2, "Ann out melded 85, Bob melded 40 left A K", [85, 15], (1,)),
        ("basic", 3, "Bob 25", [0, 25, 0], (2,)),
        ("basic", 3, "Bob out, Ann K Q 7, Cy 12", [0, 39, 0], (2,)),
        ("indian", 3, "0 35 20", [0, 35, 20], (1,)),
        ("indian", 3, "0 0 20", [0, 0, 20], ()),
        ("indian", 3, "Ann out, Bob left 95, Cy drop", [0, 80, 20], (1,)),
        ("indian", 3, "Ann middle drop, Cy drop", [40, 0, 20], (2,)),
        ("indian", 2, "out Bob, Ann K wild joker 4", [14, 0], (2,)),
        ("contract", 3, "25 40 5", [25, 40, 5], ()),
        ("manipulation", 3, "Ann out, Bob 5, Cy left K 6", [24, -5, -19], (1,)),
        ("manipulation", 2, "Bob 9", [-9, 9], (2,)),
        ("three-thirteen", 2, "Ann 3c 4c, Bob out", None, (2,)),
        ("phases", 3, "Ann out, Bob 10 down, Cy 45", [0, 10, 45], (1,)),
        ("gin", 2, "Bob big gin 20", [0, 51], (2,)),
    ],
)
def test_the_pad_works_out_a_hand_and_names_a_winner_only_if_it_is_known(
    game, seats, typed, points, winners
):
    record = pad_of(game, seats, typed).record
    (result,) = results(record)
    assert (list(result.points), result.winners) == (points or list(result.points), winners)
    assert audit(record).ok


@pytest.mark.parametrize(
    ("game", "seats", "typed", "reason"),
    [
        ("indian", 2, "0 95", "80 at most, not 95"),
        ("indian", 2, "0 -5", "nobody scores -5"),
        ("indian", 2, "0 1", "the lowest card counts 2"),
        ("indian", 2, "120 130", "80 at most"),
        ("indian", 2, "20 30", "whoever wins a hand scores 0"),
        ("indian", 2, "Ann 10 out, Bob 0", "whoever goes out scores 0, not 10"),
        ("indian", 2, "Ann drop, Bob drop", "cannot drop"),
        ("indian", 3, "Ann out, Bob 20", "say what Cy scored"),
        ("manipulation", 3, "0 5 19", "only the winner of a hand gains points"),
        ("manipulation", 3, "25 -5 -19", "which is 24 and not 25"),
        ("canasta", 4, "13 7 13 7", "a multiple of 5"),
        ("canasta", 4, "15 5 10 5", "Ann and Cy are partners"),
        ("canasta", 4, "Ann out melded 200, Bob 0", "without a canasta"),
        ("canasta", 4, "Ann 2 natural, Bob 0", "as in 'melded 300'"),
        ("canasta", 4, "Ann 3 red threes, Bob 2 red threes", "4 red threes, not 5"),
        ("canasta", 4, "Ann melded 40 left K 25, Bob 0", "25 is no card of this game"),
        ("canasta", 2, "120,130", "120,130 is one number"),
        ("canasta", 2, "1,250,430", "put spaces between the scores"),
        ("canasta", 2, "120-130", "put a space between scores"),
        ("canasta", 2, "12.5 30", "not a whole number"),
        ("canasta", 2, "Anne 30, Bob 5", "did you mean 'ann'"),
        ("canasta", 2, "9" * 2000, "1000 characters"),
        ("rummy500", 2, "400 400", "all the cards together"),
        ("basic", 2, "12 3", "only the winner"),
        ("basic", 2, "Ann out, Bob out", "name one"),
        ("gin", 2, "Ann gin 14 x2", "no rule at this table doubles"),
        ("gin", 2, "Ann gin", "give the score too"),
    ],
)
def test_what_the_rules_cannot_give_is_refused_with_the_reason(game, seats, typed, reason):
    pad = pad_of(game, seats)
    with pytest.raises(RummyError, match=re.escape(reason)):
        pad.add(typed)
    assert pad.hands == 0


def test_a_name_may_be_a_word_or_a_card_or_have_digits():
    pad = ScorePad("gin", ["Gin", "Player 1"], variants=["oklahoma"], rules={"target": 500})
    for entry in ("gin gin 14 x2", "player1 12", "Player 1 undercut 1"):
        pad.add(entry)
    assert [each.points for each in results(pad.record)] == [(78, 0), (0, 12), (0, 26)]
    with pytest.raises(SetupError, match="two players are called"):
        ScorePad("gin", ["Mary Ann", "maryann"])


@pytest.mark.parametrize("game", ["gin", *GAMES, *FILE_GAMES])
def test_every_example_that_the_pad_gives_is_one_that_it_takes(game):
    seats = installed().game_class(game).seats[0]
    for example, _ in pad_of(game, seats).prompt().examples:
        assert pad_of(game, seats, example).hands == 1, example


def as_typed(whole, number, result):
    """A row of scores, with what only the players could know."""
    hand = history_entries(whole, number)
    down = [seat for event in hand if type(event).__name__ == "Advanced" for seat in event.seats]
    words = [" ".join(f"{points:,}" for points in result.points)]
    if whole.header.game.name == "gin":
        words.append(result.outcome)
    if whole.game.rules.get("next-contract", "") == "once-made":
        words.append("down " + ", ".join(f"p{seat}" for seat in down))
    return " ".join(words)


def history_entries(record, number):
    events, hand = [], 0
    for entry in record.entries:
        hand += isinstance(entry.event, Dealt)
        if hand == number:
            events.append(entry.event)
    return events


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", ["gin", *GAMES, *FILE_GAMES])
def test_a_game_of_bots_typed_into_the_pad_gives_the_same_totals(game):
    seats = installed().game_class(game).seats[0]
    whole = played(["normal"] * seats, game=game, rules=short_rules(game))
    pad = pad_of(game, seats, rules=short_rules(game))
    for number, result in enumerate(results(whole), 1):
        pad.add(as_typed(whole, number, result))
    assert (pad.sheet[-1].totals, pad.winners) == (audit(whole).totals, audit(whole).winners)
    assert all(
        typed.winners in ((), real.winners)
        for typed, real in zip(results(pad.record), results(whole), strict=True)
    )


@pytest.mark.parametrize("game", ["canasta", "hand-and-foot", "samba"])
def test_what_is_on_the_table_at_the_end_of_a_bots_hand_gives_its_score(game):
    whole = played(["normal"] * 4, game=game, rules=short_rules(game))
    events = history_entries(whole, 1)
    board = whole.prefix(1 + len(events)).restore().state.board
    words = {"natural": "clean", "mixed": "dirty", "run": "samba", "wild": "wild canasta"}
    said = []
    for side in whole.game._parts.table.sides(board):
        kinds = [side.kind_of(meld) for meld in side.all_melds.values()]
        counted = next(e for e in events if isinstance(e, Counted) and e.seats == side.seats)
        items = dict(counted.items)
        left = -items.get("in hand", 0) - items.get("red threes not laid", 0)
        parts = [f"{kinds.count(kind)} {words[kind]}" for kind in set(kinds) - {""}]
        parts += [f"{len(side.red_threes)} red threes"] if side.red_threes else []
        parts += ["out"] if "going out" in items else []
        parts += [f"melded {items.get('melded', 0)}", f"left {left}"]
        said.append(f"p{side.seats[0]} {' '.join(parts)}")
    pad = pad_of(game, 4, "; ".join(said), rules=short_rules(game))
    typed, real = results(pad.record)[0], results(whole)[0]
    assert (typed.points, typed.winners) == (real.points, real.winners)


def test_the_pad_says_what_is_due():
    assert (
        pad_of("contract", 3, "0 5 9").prompt().due[0] == "Deal 2 of 7: 1 set of 3 and 1 run of 4"
    )
    assert {"4 cards each", "Wild: fours"} <= set(pad_of("three-thirteen", 2, "0 5").prompt().due)
    assert pad_of("canasta", 4, "1600 40").prompt().due == [
        "Wild: twos",
        "First melds must total 90 for Ann and Cy, 50 for Bob and Di",
    ]
    told = rummy("score", "indian", "--players", "Ann,Bob", typed="help\nBob drop\n").stdout
    assert "Cut a card for the wild rank." in told
    assert "middle drop" in told
    assert "gin" not in told


def test_a_player_is_dealt_out_and_may_rejoin():
    pad = pad_of("indian", 3, "0 80 20", "10 40 0", rules={"rejoin": 79}, db="library.db")
    assert pad.next_hand == "Hand 3, dealt by Cy, without Bob"
    for entry in ("0 20 30", "Ann out, Bob 20, Cy 30"):
        with pytest.raises(RummyError, match="Bob is out of the game"):
            pad.add(entry)
    pad.add("Bob rejoins")
    pad.add("0 20 30")
    assert pad.sheet[0].totals == audit(pad.record).totals == (10, 41, 50)
    assert Library().games()[0].totals == [10, 41, 50]
    Path("pool.toml").write_text(pad.record.as_history())
    assert audit("pool.toml").totals == (10, 41, 50)
    pad.amend(3, "0 25 30")
    pad.add("0 70 40")
    with pytest.raises(RummyError, match="do not let p2 rejoin"):
        pad.add("Bob rejoins")
    pad.add("0 5")
    assert pad.sheet[0].totals == (10, 116, 95)


def test_where_the_engine_deals_whoever_may_rejoin_does():
    whole = played(["easy"] * 4, game="indian", rules={"target": 41, "rejoin": 30})
    verdict = audit(whole, bots=True)
    assert (verdict.ok, verdict.finished) == (True, True)
    assert "rejoined the game" in whole.as_text()
    Path("pool.toml").write_text(whole.as_history())
    assert audit("pool.toml").totals == verdict.totals


def test_a_hand_is_appended_and_a_slip_is_corrected_in_place():
    pad = pad_of("gin", 2, "Ann 12", "Bob 51", "Ann 7", db="library.db")
    before = pad.record
    said = rummy("amend", "last", "--hand", 2, "Bob 15").stdout
    assert "hand 2 was corrected from Ann 0, Bob 51 to Ann 0, Bob 15" in said
    (after,) = Library()
    assert (after.id, after.lines[: len(before.lines)]) == (before.id, before.lines)
    (verdict,) = rummy_json("audit", "last")
    assert (verdict["ok"], verdict["totals"]) == (True, [19, 15])
    assert "hand 2 was corrected" in verdict["notes"][-1]
    assert [each["points"] for each in rummy_json("stats", "--player", "bob")] == [15, 15]
    assert re.search(r"2 knock +0 +15\n", rummy("export", "last", "--format", "text").stdout)


def test_a_correction_may_end_a_game_or_open_it_again_but_drops_no_hand():
    pad = pad_of("gin", 2, "Ann 60", "Ann 5", "Bob 9", db="library.db")
    with pytest.raises(RummyError, match="hand 3 could then not stand: the game is over"):
        pad.amend(2, "Ann 50")
    pad.amend(3, "Ann 50")
    assert (pad.winners, Library().games()[0].finished) == ((1,), True)
    pad.amend(1, "Bob 60")
    assert (pad.winners, Library().games()[0].finished) == ((), False)


def test_one_sides_score_can_be_corrected_alone():
    pad = pad_of("canasta", 4, "1250 430")
    pad.amend(1, "Di 340")
    assert pad.sheet[0].totals == (1250, 340, 1250, 340)


def test_only_a_sheet_can_have_a_hand_struck_out():
    dicts = as_dicts(played())
    end = next(at for at, line in enumerate(dicts) if line["event"]["type"] == "hand-ended")
    struck = [*dicts[: end + 1], {"event": {"type": "struck", "hand": 1}}]
    assert "score sheet can be struck out" in str(audit(log_file(forged(struck))).problem)
    pad = pad_of("gin", 2, "Ann 12")
    pad.undo()
    assert "lacks the notes" in audit(log_file(pad.record.lines)).notes[0]


def test_the_second_of_two_writers_is_told_and_sees_the_first_ones_hand():
    one = pad_of("gin", 2, "Ann 12", db="library.db")
    other = ScorePad(one.record, db="library.db")
    one.add("Bob 5")
    with pytest.raises(StaleGameError, match="now has 2 hands"):
        other.add("Bob 5")
    other.add("Ann 3")
    assert [(each.hands, each.totals) for each in Library().games()] == [(3, [15, 5])]


@pytest.mark.parametrize("game", ["gin", "indian"])
def test_a_running_score_has_no_end_and_a_sheet_may_have_a_day(game):
    entry = "Ann 90" if game == "gin" else "0 80"
    pad = pad_of(game, 2, *[entry] * 4, running=True, day=date(2025, 3, 1), db="library.db")
    assert (pad.winners, pad.hands) == ((), 4)
    assert Library().games(until=date(2025, 3, 1))[0].started.startswith("2025-03-01")
    with pytest.raises(SetupError, match="no running score"):
        pad_of("contract", 3, running=True)
    with pytest.raises(SetupError, match="in the future"):
        pad_of(game, day=date(2999, 1, 1))
    with pytest.raises(NotationError):
        pad.add("")


def test_a_pad_of_release_0_2_opens_as_it_was_and_goes_on_under_its_id():
    shutil.copy(ROOT / "tests/frozen/library-0.2-doubles.db", "library.db")
    assert all(verdict["ok"] for verdict in rummy_json("audit", "--all"))
    (indian,) = Library().games(game="indian")
    assert indian.totals == [0, 95, 20]
    rummy("score", "indian", "--resume", indian.id, typed="0 2 3\namend 1 0 59 20\n")
    assert Library().games(id=indian.id)[0].totals == [0, 61, 23]
    assert rummy_json("audit", indian.id)[0]["ok"]
