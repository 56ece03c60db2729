"""What a table says of each game, in whatever front end."""

import pytest

import rummy
from rummy import IllegalMoveError, buttons_for, parse_cards
from tests.positions import seated_with
from tests.walking import NOTATION, SHORT, walk


def test_every_game_is_walked():
    assert set(SHORT) == set(rummy.installed().game_names())


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", SHORT)
def test_no_label_prompt_or_refusal_of_a_whole_game_has_notation(game):
    said = {words for sight in walk(game) for words in sight.words()}
    assert len(said) > 50
    assert [words for words in said if NOTATION.search(words)] == []


@pytest.mark.parametrize(
    "words", ["Lay off Joker on 1 (Ann)", "joker as T", "Take 25", "meld 7c 7d", "p2 took", "Jk=7"]
)
def test_notation_is_noticed(words):
    assert NOTATION.search(words) or NOTATION.search(words.lower())


def judged(session, *groups):
    hand = session.judge(1, groups)
    return [(group.label, group.standing) for group in hand.groups], hand.note


def labels(session):
    return [action.label for action in session.table(1).actions]


def test_own_groups_are_judged_as_they_lie_and_not_as_the_solver_would_have_them():
    session = seated_with("gin", "3h 4h 5h 5c 5d 9s Ts Kd 2c 7d")
    assert judged(session, "5h 5c 5d", "3h 4h", "9s Ts Kd") == (
        [("Set", "meld"), ("One short", ""), ("No meld", "broken"), ("Loose", "")],
        "deadwood 45",
    )
    assert judged(session, "3h 4h 5h")[1] == "deadwood 48 as grouped, 45 at best"
    with pytest.raises(IllegalMoveError, match="does not hold"):
        session.judge(1, ["As"])


def test_a_group_that_is_no_meld_says_why():
    session = seated_with("gin", "Qh Kh Ah 5c 5d 9s Ts Kd 2c 7d")
    assert session.judge(1, ["Qh Kh Ah"]).groups[0].note == "aces are low"


def test_an_indian_hand_counts_only_what_its_sequences_allow():
    session = seated_with("indian", "4h 5h 6h 9s Ts Jk Kc Kd Kh 2c 7d 8c Qd", turned="3c 3d")
    groups, note = judged(session, "4h 5h 6h", "9s Ts Jk", "Kc Kd Kh")
    assert groups[:3] == [("Pure", "meld"), ("Sequence", "meld"), ("Set", "meld")]
    assert note == "27 points"
    assert judged(session, "4h 5h 6h", "Kc Kd Kh")[1] == "76 points, no second sequence"
    assert judged(session, "9s Ts Jk", "4h 5h")[1] == "80 points, no pure sequence"
    assert session.judge(1, ["9s Ts Jk"]).groups[0].stands_for == ("", "", "J")
    table = session.table(1)
    assert set(table.wild) == set(parse_cards("3c 3d 3h 3s Jk"))
    assert [(group.label, group.cards) for group in table.aside] == [("Cut", parse_cards("3c"))]


def test_the_hand_says_how_near_it_is_to_the_contract_or_the_opening():
    contract = seated_with("contract", "7c 7d 7h 9s 9c Kd 2c 4d Qh 5s")
    assert contract.table(1).hand_of(1).note.endswith("contract lacks 1 set of 3")
    assert judged(contract, "9s 9c")[1].endswith("contract lacks 2 sets of 3")
    canasta = seated_with("canasta", "Kc Kd Kh 9s 9c 2d 5c 4d Qh 6s 7s", turned="Td")
    assert judged(canasta, "Kc Kd Kh")[1].endswith("; 30 of the 50 to open")
    assert judged(canasta, "Kc Kd Kh", "9s 9c 2d")[1].endswith("; enough to open")


def test_the_players_own_groups_come_first_among_the_ways_to_meld_them():
    session = seated_with("canasta", "Kc Kd Kh 9s 9c 9d 2d 2c Qh 6s 7s", turned="Td", draws=True)
    cards, groups = "Kc Kd Kh 9s 9c 9d 2d 2c", ["Kc Kd Kh", "9s 9c 9d 2d 2c"]
    first, *others = session.readings(1, cards, groups=groups)
    assert others
    assert {group.name: len(group.cards) for group in first.layout} == {"K": 3, "9": 5}
    assert first.cost == "It spends 2 wild cards: 2d 2c."


def test_a_button_never_hides_the_cards_that_it_plays():
    hand = "2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Kc Kd"
    table = seated_with("manipulation", hand).table(1)
    [play] = [button for button in buttons_for(table) if button.key == "k"]
    assert (play.label, play.asks) == ("Play 14 cards", True)
    assert (play.actions[0].final, play.actions[0].cost) == (True, "You go out.")


def test_a_chooser_has_six_ways_at_most_and_counts_the_rest():
    ways = [rummy.Action(f"meld {n}", f"Meld way {n}", "m") for n in range(41)]
    [button] = buttons_for(rummy.Table((), ()), ways, picks=9)
    assert (button.label, len(button.actions), button.left_out) == ("Meld way …", 6, 35)


def test_a_drop_and_a_buy_say_what_they_cost():
    indian = seated_with("indian", "4h 5h 6h 9s Ts Jk Kc Kd Kh 2c 7d 8c Qd", turned="3c 3d")
    assert "Drop for 20" in labels(indian)
    contract = seated_with("contract", "7c 7d 7h 9s 9c Kd 2c 4d Qh 5s", turned="Ts")
    table = contract.table(2)
    assert table.prompt == "Pass, or buy Ts with one more card from the stock."
    assert "Next to play: Ann" in table.facts
    assert next(each for each in table.actions if each.move == "no-buys").needs_a_look
    for seat, move in ((3, "buy"), (2, "buy"), (4, "pass"), (1, "pass")):
        contract.play(seat, move)
    assert "Last claim: Bob got Ts" in contract.table(3).facts


@pytest.mark.parametrize("game", ["gin", "basic", "rummy500"])
def test_a_card_brought_to_the_pile_before_the_draw_takes_nothing(game):
    size = len(rummy.start(game, ["human", "human"]).table(1).hand_of(1).cards)
    session = seated_with(
        game,
        " ".join(
            ["3h", "4h", "5h", "5c", "5d", "9s", "Ts", "Kd", "2c", "7d", "Qs", "Ac", "8c"][:size]
        ),
    )
    zones = session.table(1).zones
    pile = next(at for at, zone in enumerate(zones) if zone.kind in ("pile", "spread"))
    assert session.readings(1, at=(pile, 0))[0].move.startswith("take")
    with pytest.raises(IllegalMoveError, match=r"take it or pass|starts with a draw"):
        session.readings(1, "Kd", (pile, 0))


def test_a_prompt_names_only_moves_that_are_on_offer():
    nothing = seated_with("basic", "3h 6h 9h Qh 2c 5c 8c Jc 4d Kd", draws=True, stock="7s")
    assert nothing.table(1).prompt == "Discard a card."
    meld = seated_with("basic", "3h 4h 5h Qh 2c 6c 8c Jc 4d Kd", draws=True, stock="7s")
    assert meld.table(1).prompt == "Meld, or discard a card."


def test_pointing_at_a_run_with_the_card_that_its_joker_stands_for_swaps_them():
    rules = {"jokers-per-pack": 2, "swap-wilds": "runs"}
    session = seated_with("basic", "3h Jk 5h 4h 2c 6c 8c Jc 4d Kd", draws=True, rules=rules)
    session.play(1, "meld 3h Jk 5h")
    number = [zone.kind for zone in session.table(1).zones].index("melds")
    assert session.table(1).zones[number].groups[0].stands_for == ("", "4", "")
    assert [each.label for each in session.readings(1, "4h", (number, 0))] == ["Swap 4h for Jk"]
    with pytest.raises(IllegalMoveError, match="the joker stands for it already"):
        session.play(1, "layoff 4h on 1")


def test_what_another_player_laid_is_marked_until_one_moves_and_after_a_restart():
    session = seated_with("basic", "3h 4h 5h 6h 2c 6c 8c Jc 4d Kd", draws=True, db=rummy.Library())

    def marks(at, seat):
        return [g.new for zone in at.table(seat).zones if zone.kind == "melds" for g in zone.groups]

    for move in ("meld 3h 4h 5h", "discard Kd"):
        session.play(1, move)
    assert (marks(session, 1), marks(session, 2)) == ([()], [(0, 1, 2)])
    session.play(2, "draw")
    assert marks(session, 2) == [()]
    session.play(2, session.moves(2)[-1])
    for move in ("draw", "layoff 6h on 1", "discard Jc"):
        session.play(1, move)
    assert marks(session, 2) == marks(rummy.resume(db=rummy.Library()), 2) == [(3,)]


def test_a_canasta_is_finished_and_named():
    session = seated_with("canasta", "Kc Kd Kh Ks Kc Kd 2d 4d Qh 6s 7s", turned="Td", draws=True)
    session.play(1, "meld Kc Kd Kh Ks Kc Kd 2d")
    [canasta] = [g for zone in session.table(2).zones for g in zone.groups if g.name == "K"]
    assert (canasta.standing, canasta.title) == ("finished", "K. Mixed canasta")


def test_a_card_is_carried_from_one_meld_to_another_and_done_waits_for_whole_melds():
    hand = "5h 6h 7h 8h 8c 8d 8s 9h 2c 4d Qs Kc Ad 3s"
    session = seated_with("manipulation", hand, rules={"opening": 0})
    session.play(1, "play 5h 6h 7h 8h, 8c 8d 8s")
    session.play(2, "draw")

    def place_of(card):
        zones = enumerate(session.table(1).zones)
        [(number, zone)] = [each for each in zones if each[1].kind == "melds"]
        return number, next(
            at for at, g in enumerate(zone.groups) if parse_cards(card)[0] in g.cards
        )

    [shift] = session.readings(1, "8h", place_of("8c"), source=place_of("8h"))
    session.play(1, shift.move)
    assert place_of("8h") == place_of("8c")
    session.play(1, session.readings(1, "9h", place_of("5h"))[0].move)
    assert session.table(1).prompt == "Make every meld whole."
    assert "Done" not in labels(session)
    session.play(1, session.readings(1, "8h", place_of("5h"), source=place_of("8h"))[0].move)
    session.play(1, "done")
    assert "Ann played 9h, remaking a meld as 5h 6h 7h 8h 9h." in session.story(2)


def test_a_gin_showdown_says_where_a_card_was_laid_off():
    session = seated_with(
        "gin", "2s 3s 4s 6c 6d 6h 8d 9d Td 4h", "5s 6s Qh Jc 9c 7c 5d 2d 2c Kh", turned="Ah"
    )
    session.play(1, "take")
    assert "You are undercut if they are left with 1 or less." in [
        action.cost for action in session.table(1).actions
    ]
    session.play(1, "knock 4h")
    notes = {g.note for g in session.table(1).hand_of(2).groups if g.label == "Laid off"}
    assert "on 2s 3s 4s" in notes


def test_a_doubled_hand_and_a_dead_one_say_so():
    hand, rules = "2s 3s 4s 6c 6d 6h 8d 9d Td 4h", {"spades-double": True}
    session = seated_with("gin", hand, turned="9s", variants=["oklahoma"], rules=rules)
    assert "Spade upcard: scores double" in session.table(1).facts
    for seat in (1, 2):
        session.play(seat, "pass")
    while seat := session.turn:
        last = session.table(seat).actions[
            0 if session.moves(seat)[0].__class__.__name__ == "Draw" else -1
        ]
        session.play(seat, last.move)
    assert (last.final, last.cost) == (True, "Nobody scores this hand.")
    assert session.table(1).outcome == "The hand is dead: the stock is down to two cards."


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", SHORT)
def test_a_newcomer_is_told_each_rule_once_and_as_the_hand_needs_it(game):
    seats = rummy.installed().game_class(game).seats[0]
    session = rummy.start(game, ["human", *["easy"] * (seats - 1)], seed=2)
    lessons = []
    while session.hand == 1 and len(lessons) < 12:
        hint = session.hint(1, teach=True)
        lessons.append(hint.lesson)
        session.play(1, hint.move)
    told = [rule for lesson in lessons for rule in lesson]
    assert "meld" in " ".join(lessons[0]).lower()
    assert len(told) == len(set(told)) > len(lessons[0])
    assert session.hint(1).lesson == ()
