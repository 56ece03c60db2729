import pytest

from rummy import (
    Analyst,
    Record,
    SetupError,
    analyse,
    analyse_cards,
    audit,
    installed,
    parse_cards,
    review,
)
from rummy.coaching.choices import choice_at, choices
from rummy.coaching.worlds import Worlds
from rummy_plugins.gin import mask_of
from tests.support import (
    KNOCKER,
    hand_toml,
    history_file,
    log_file,
    new_match,
    played,
    rummy,
    rummy_json,
    short_rules,
)

# The compiled table declines this, so these tests need not wait for it.
ON_THE_ENGINE = {"fiftieth-card": True}
OTHER_GAMES = ["basic", "rummy500", "canasta", "indian", "contract", "manipulation"]


def one_hand(game, **options):
    table = installed().new_game(game, options.get("variants", ()))
    match, bots = new_match(["normal"] * table.rules.seats, game=game, **options)
    match.play_out(bots, max_hands=1)
    return Record(match.journal.lines)


@pytest.mark.one_quick_case
@pytest.mark.parametrize("variants", [[], ["deuces-wild"]])
def test_changing_cards_that_the_seat_could_not_see_changes_nothing(variants):
    def analysed(other, drawn):
        moves = ["p1 take Ts", "p1 discard Kd", f"p2 draw {drawn}", "p2 discard Kc", "p1 draw Qc"]
        path = history_file(
            hand_toml(*moves, dealt=(KNOCKER, other)), variants=variants, rules=ON_THE_ENGINE
        )
        return analyse(audit(path).record, rollouts=4, top=3)

    found = analysed("Kc Jc 9d 7c 5d 5s 2d 2c 2h Js", "Ah")
    assert found == analysed("Qd Kh Ks 3c 4c 5c 4d 5h Td Jd", "Kc")
    assert found == analysed("??", "")
    assert [each.cost for each in found.moves] == sorted(each.cost for each in found.moves)
    assert all(sum(each.rates.values()) == 1 for each in found.moves)


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", ["gin", *OTHER_GAMES])
def test_an_imagined_world_looks_the_same_and_tells_nothing_of_the_real_one(game):
    record = one_hand(game, rules=short_rules(game))
    last = max(each.place[1] for each in choices(record) if not each.match.automatic_move)
    choice = choice_at(record, 1, last - 1)
    places, worlds = record.game.places, Worlds(choice)
    world = worlds.replay_on(decks := worlds.decks_for(1), 1)
    assert world.view(choice.seat) == choice.match.view(choice.seat)
    assert places(world.state) != places(choice.match.state)

    dealt = world.events[0]
    elsewhere = type(choice)(
        world,
        type(choice.hand_so_far)(
            choice.hand_so_far.start, dealt, choice.hand_so_far.moves, decks[1:]
        ),
    )
    here, there = (each.replay_on(each.decks_for(2), 2) for each in (worlds, Worlds(elsewhere)))
    assert places(here.state) == places(there.state)


@pytest.mark.slow
def test_a_world_is_found_after_a_shuffle_in_mid_hand():
    rules = {"contracts": "S3 R4, R4 R4 R4", "hand-sizes": "10 12"}
    record = played(("hard", "normal", "easy", "easy"), game="contract", seed=2, rules=rules)
    choice = next(each for each in choices(record) if each.hand_so_far.shuffles)
    worlds = Worlds(choice)
    assert worlds.decks_for(0)[1] != list(choice.hand_so_far.shuffles[0])
    assert sorted(worlds.decks_for(0)[1]) == sorted(choice.hand_so_far.shuffles[0])


@pytest.mark.parametrize("game", ["basic", "indian"])
def test_a_game_without_a_coach_is_analysed_by_rollouts_and_low_scores_may_be_good(game, no_coach):
    record = one_hand(game)
    last = max(each.place[1] for each in choices(record))
    found = analyse(record, hand=1, move=last, rollouts=2)
    assert found.moves[0].played or found.moves[0].points > 0
    assert (found.moves[0].interval, found.chance_of_winning) == ((0, 0), None)


def test_a_deep_review_gives_such_a_game_its_costs(no_coach):
    record = played(("easy", "hard"), game="basic", rules={"target": 1})
    (found,) = rummy_json("review", log_file(record.lines), "--as", "easy", "--rollout", 3)
    differing = [each for each in found["decisions"] if not each["agrees"]]
    assert differing
    assert all(each["mistake"] == (each["interval"][0] > 0) for each in differing)
    assert found["players"][0]["average_loss"] >= 0


def test_a_deep_review_keeps_a_mistake_only_if_rollouts_bear_it_out():
    dealt = ("2s 3s 4s 6c 6d 6h 8s 9s Ts Kd", "Qh Jc 9d 7c 5d 5s 2d 2c 2h Kh")
    hand = hand_toml("p1 take Js", "p1 discard 6c", dealt=dealt, upcard="Js")
    record = audit(history_file(hand, rules=ON_THE_ENGINE)).record
    (mistake,) = review(record, deep=20).mistakes
    assert 0 < mistake.interval[0] < mistake.cost < mistake.interval[1]


@pytest.mark.parametrize(
    ("pile", "taken"),
    [
        ("9c", ""),
        ("9c Qh", ""),
        ("9c Qh Jd", "7h"),
        ("9c Qh Jd Kc", "7h"),
        ("9c", "7h"),
        ("9c", "7h 8h 7d"),
    ],
)
@pytest.mark.parametrize("drawn", ["", " Ah"])
def test_a_typed_position_is_reached_exactly(pile, taken, drawn):
    game = installed().new_game("gin")
    cards = [parse_cards(text) for text in (KNOCKER + drawn, pile, taken)]
    state, deck, lot, moves = Analyst.of(game).route_to_position(*cards, (30, 95))
    for move in (None, *moves):
        for event in game.decide(state, move) if move else game.deal(state, deck, lot):
            state = game.evolve(state, event)
    board, hand = state.board, state.hands[0]
    assert (board.turn, hand, board.pile) == (1, mask_of(cards[0]), cards[1])
    assert (board.known & ~hand, board.sheet.totals) == (mask_of(cards[2]), (30, 95))


def test_the_map_has_the_opponents_ten_cards_and_the_score_counts():
    behind, ahead = (
        analyse_cards(f"{KNOCKER} Ah", pile="9c Qh", taken="7h", score=score)
        for score in ((0, 90), (90, 0))
    )
    assert sum(behind.opponents_cards.values()) == pytest.approx(10, abs=0.1)
    assert behind.opponents_cards["7h"] == 1
    assert behind.opponents_cards["8h"] > behind.opponents_cards["Qd"]
    assert behind.chance_of_winning < 0.3 < 0.7 < ahead.chance_of_winning


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--cards", "2s 3s"], "give 10 cards, or 11"),
        (["--cards", KNOCKER], "give the pile too"),
        (["--cards", KNOCKER, "--pile", "2s"], "2s is given twice"),
        (["--cards", KNOCKER, "--pile", "9c", "--score", "100,0"], "from 0 to 99"),
        (["--cards", KNOCKER, "--pile", "9c", "--score", "ten"], "two numbers"),
        (["--cards", KNOCKER, "--pile", "9c", "--rollout", "999999"], "from 2 to 100,000"),
        (["game.jsonl", "--pile", "9c"], "or else --cards"),
        (["game.jsonl"], "name a hand and a move"),
        (["game.jsonl", "--hand", "1", "--move", "999"], "there is no move 999"),
        (["game.jsonl", "--hand", "99", "--move", "1"], "there is no hand 99"),
    ],
)
def test_a_position_that_cannot_be_analysed_is_refused_with_the_reason(arguments, message):
    log_file(played(rules={"target": 10}).lines)
    assert message in rummy("analyse", *arguments, status=2).stderr


def test_the_last_position_of_a_game_in_play_is_open_only_to_its_one_person():
    rummy("play", "gin", "--seed", 3, typed="take\nKc\n")
    (found,) = rummy_json("analyze", "last")
    assert (found["seat"], found["moves"][0]["cost"], found["moves"][0]["interval"]) == (1, 0, None)
    assert "--reveal" in rummy("analyse", "last", "--move", 4, status=2).stderr
    assert "Best is" in rummy("analyse", "last", "--move", 4, "--reveal").stdout
    rummy("play", "gin", "--players", "human:Ann,human:Bob")
    assert "--reveal" in rummy("analyse", "last", status=2).stderr


def test_a_seat_whose_cards_were_not_seen_is_not_analysed():
    record = audit(history_file(hand_toml("p1 pass", dealt=(KNOCKER, "??")))).record
    with pytest.raises(SetupError, match="whose cards are not known"):
        analyse(record)
