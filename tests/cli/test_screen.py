import asyncio
import re
import threading
from functools import wraps

import pytest
from textual.events import Key

from rummy import PACK, Library, audit, parse_cards, review
from rummy.model.events import Hinted, to_json
from rummy_cli.screen.opening_menu import OpeningMenu
from rummy_cli.screen.play import PlayScreen
from rummy_cli.screen.viewer import ViewerScreen
from tests.screens import Player, advice, new_game, piloted, play_until, resumed, seated, showing
from tests.support import DEFENDER, KNOCKER, hand_toml, history_file, played, rummy, rummy_json


def driven(test):
    return wraps(test)(lambda *args, **kwargs: asyncio.run(test(*args, **kwargs)))


def cards_on(text):
    faces = set(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", text))
    return {card for card in PACK if card.with_symbol() in faces}


def cards_known(match, seat):
    events = (event.seen_by(seat) for event in match.events[match.hand_start :])
    told = to_json(list(events)).decode()
    return {card for card in PACK if re.search(rf"\b{card}\b", told)}


def can_knock(move):
    return str(move).startswith("knock")


@pytest.mark.parametrize(
    ("game", "seats", "variants", "target"),
    [
        ("gin", 2, ["oklahoma"], 30),
        ("gin", 3, ["winner-stays", "hollywood"], 5),
        ("gin", 4, ["partners"], 5),
        ("basic", 2, [], 20),
        ("rummy500", 3, [], 30),
        ("canasta", 4, [], 100),
    ],
)
@pytest.mark.slow
@driven
async def test_a_whole_game_by_keyboard_shows_no_hidden_card_and_audits(
    game, seats, variants, target
):
    players = ["human:Ann", *["normal"] * (seats - 1)]
    session = new_game(game, players, variants, {"target": target})
    match, turns = session._match, 0
    async with seated(session) as ann:
        while "Game over" not in ann.text:
            assert cards_on(ann.text) <= cards_known(match, 1)
            if ann.at_dialog:
                await ann.press("space")
                continue
            assert set(match.game.places(match.state).hands[0]) & set(PACK) <= cards_on(ann.text)
            before, turns = len(match.events), turns + 1
            await ann.key_in(advice(session))
            assert len(match.events) > before, ann.text
        assert session.record.receipt in ann.text
    assert turns > 3
    verdict = audit(Library().load(session.id), bots=True)
    assert (verdict.ok, verdict.finished) == (True, True)


@pytest.mark.slow
@driven
async def test_a_gin_hand_by_mouse_ends_in_a_showdown_that_waits():
    session = new_game(players=("human:Ann", "easy"), seed=3)
    match = session._match
    async with seated(session) as ann:
        while not ann.at_dialog:
            action = ann.action_for(advice(session))
            if action.zone == "hand":
                for _ in range(2):
                    await ann.click(f"card {ann.table.hand.cards.index(action.cards[0])}")
            elif action.zone:
                kinds = [zone.kind for zone in ann.table.table.zones]
                await ann.click(f"zone {kinds.index(action.zone)}")
            else:
                await ann.click(f"key {action.key or 'k'}")
                if action.final:
                    await ann.click("key y")
        await ann.press("enter")
        assert len(cards_on(ann.text)) == 21
        assert f"scored {max(match.results[0].points)} (" in ann.text
        assert match.hand == 1
        await ann.click("key space")
        assert match.hand == 2


@driven
async def test_the_knock_button_names_its_card_and_one_key_twice_never_knocks():
    session = new_game()
    play_until(session, can_knock)
    events = len(session._match.events)
    async with seated(session) as ann:
        assert re.search(r"\[k\] (Knock with \d+|Go gin), throwing \w+[♣♦♥♠]", ann.text)
        assert "new" in ann.text
        await ann.press("k", "k", "k", "enter", "n", "y", "y")
        assert len(session._match.events) == events
        await ann.press("k", "y")
        assert session.turn is None


@driven
async def test_cards_moved_by_hand_stay_so_through_a_turn_until_they_are_sorted():
    async with seated(new_game(seed=3)) as ann:
        hand = ann.table.hand
        *others, next_to_last, last = dealt = hand.cards
        await ann.press("<", "/")
        assert (hand.zone.groups[-1].cards, hand.pointed) == ((last, next_to_last), (last,))
        await ann.press("/", "t")
        assert hand.cards[:-1] == (*others, last, next_to_last)
        assert [group.label for group in hand.zone.groups] == ["No meld", "Loose"]
        await ann.press("<")
        assert (len(hand.zone.groups), hand.cursor) == (1, 10)
        assert "No meld: a meld is three or four of a rank" in ann.text
        arranged = hand.cards
        await ann.press("s")
        assert tuple(card for card in hand.cards if card in dealt) == dealt
        await ann.press("s", "s", "s")
        assert hand.cards == arranged


@driven
async def test_a_knock_can_show_the_hand_as_it_was_arranged():
    session = new_game(seed=10)
    play_until(session, lambda _: any(map(can_knock, session.moves(1))))
    async with seated(session) as ann:
        await ann.point_at(1)
        await ann.press("/", "k")
        assert "Knock with 8 as arranged" in ann.text
        await ann.press("down", "enter", "y")
        assert "  Deadwood: A♣" in "\n".join(session.story(1))


@driven
async def test_resigning_asks_first():
    session = new_game()
    async with seated(session) as ann:
        await ann.press("!")
        await ann.press("escape")
        assert not session.finished
        await ann.press("!")
        await ann.press("y")
        assert (session.winners, "Ann resigned." in ann.text) == ((2,), True)
        await ann.press("space")
        assert "Ann resigned. normal won the game." in ann.text


@driven
async def test_quitting_and_resuming_restores_the_position():
    session = new_game()
    async with seated(session) as ann:
        for _ in range(4):
            await ann.key_in(advice(session))
        left = ann.table.table, ann.table.story
        await ann.pilot.press("q")
    async with seated(resumed(session.id)) as ann:
        assert (ann.table.table, ann.table.story) == left


@driven
async def test_a_hint_gives_its_reason_and_is_recorded_and_the_rules_are_a_key_away():
    session = new_game(variants=["oklahoma"])
    async with seated(session) as ann:
        await ann.press("h")
        assert re.search(r"Hint from expert: .+\. \w+", ann.text)
        assert isinstance(session._match.events[-1], Hinted)
        await ann.press("r")
        assert "oklahoma" in ann.text


@driven
async def test_an_illegal_typed_move_gets_its_reason_and_another_try():
    session = new_game()
    async with seated(session) as ann:
        events = len(session._match.events)
        await ann.press(":", *"knock", "enter")
        assert "Not allowed: " in ann.text
        assert (len(session._match.events), ann.table.awaits_a_move) == (events, True)


@pytest.mark.slow
@driven
async def test_cards_are_picked_and_melded_or_laid_off_on_the_meld_that_is_clicked():
    session = new_game("basic")
    play_until(session, lambda move: str(move).startswith("meld"))
    match = session._match
    cards = advice(session).cards
    async with seated(session) as ann:
        for card in cards:
            await ann.point_at(ann.table.hand.cards.index(card))
            await ann.press("space")
        await ann.press("m")
    assert set(match.view(1).board.melds[-1].cards) == set(cards)

    play_until(session, lambda move: str(move).startswith("layoff"))
    move = advice(session)
    (laid, *_), start = match.next_move(1, move).events, len(match.events)
    async with seated(session) as ann:
        for card in move.cards:
            await ann.click(f"card {ann.table.hand.cards.index(card)}")
        zone = [zone.kind for zone in ann.table.table.zones].index("melds")
        melds = match.view(1).board.melds
        place = next(n for n, meld in enumerate(melds) if set(meld.cards) < set(laid.meld.cards))
        await ann.click(f"zone {zone} {place}")
    assert match.events[start] == laid


@driven
async def test_a_hand_of_thirty_cards_fits_and_survives_resizing():
    session = new_game("canasta", rules={"target": 100}, seed=2)
    match = session._match
    match.deal()
    while match.turn != 1 or len(match.view(1).hand) < 30:
        moves = match.question().moves()
        match.play(next(move for move in moves if str(move).startswith(("draw", "discard"))))
    async with seated(session) as ann:
        for size in (80, 24), (140, 40), (20, 6), (80, 24):
            await ann.pilot.resize_terminal(*size)
            await ann.settle()
            spots = {
                seg.style.meta.get("spot") for line in ann.lines() for seg in line if seg.style
            }
            assert size == (20, 6) or {f"card {n}" for n in range(30)} <= spots
            assert size == (20, 6) or "q Quit" in ann.text


@driven
async def test_people_who_share_the_screen_see_no_cards_until_the_next_is_ready():
    rummy("import", history_file(hand_toml(), players=("[red]Ann", "Bob")))
    async with seated(resumed(rummy_json("games")[0]["id"])) as table:
        upcard = set(parse_cards("Ts"))
        for name, hand in ("[red]Ann", KNOCKER), ("Bob", DEFENDER):
            assert f"Pass to {name}" in table.text
            assert cards_on(table.text) <= upcard
            await table.press("space")
            assert cards_on(table.text) == {*parse_cards(hand), *upcard}
            await table.press("p")


@driven
async def test_the_screen_answers_keys_while_a_bot_thinks():
    session = new_game(players=("human", "normal"))
    play_until(session, lambda move: str(move).startswith("discard"))
    session.play(1, advice(session))
    bot = session._lineup.bots[2]
    thinking, go_on, choose = threading.Event(), threading.Event(), bot.choose
    bot.choose = lambda turn: (thinking.set(), go_on.wait(60), choose(turn))[-1]
    async with piloted(screen := PlayScreen(session, False, 0)) as pilot:
        await asyncio.to_thread(thinking.wait, 60)
        await pilot.press("s")
        text = Player(pilot, screen).text
        go_on.set()
    assert "normal is thinking" in text
    assert "Sorted by suit" in text


@driven
async def test_no_color_leaves_no_colour_and_the_four_colour_deck_has_four(monkeypatch):
    def inks(player):
        faces = [seg for line in player.lines() for seg in line if seg.style and seg.style.bold]
        return {seg.style.color for seg in faces if re.fullmatch(r" *[♣♦♥♠] *", seg.text)}

    monkeypatch.delenv("NO_COLOR", raising=False)
    async with seated(new_game()) as ann:
        assert len(inks(ann)) == 2
        await ann.press("c")
        assert len(inks(ann)) == 4
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(new_game(seed=2)) as ann:
        assert all(ink is None or ink.is_default for ink in inks(ann))
        assert len(cards_on(ann.text)) >= 10


@pytest.mark.slow
@driven
async def test_the_last_screen_offers_a_review_and_a_rematch():
    session = new_game(rules={"target": 1})
    play_until(session)
    async with seated(session) as ann:
        await ann.press("space")
        assert re.search(rf"Total +{session.totals[0]} +{session.totals[1]}", ann.text)
        await ann.press("v")
        assert "Hand 1.0, as Ann" in ann.text
        await ann.press("q", "r")
        assert (ann.table.session.id != session.id, ann.table.session.hand) == (True, 1)


@pytest.mark.slow
@driven
async def test_the_viewer_steps_changes_seat_and_gives_verdicts():
    record = played(("random", "normal"), rules={"target": 60})
    mistake = min(review(record, seats=[1]).mistakes, key=lambda each: (each.hand, each.move))
    async with showing(ViewerScreen(record, 1, None)) as viewer:
        await viewer.app.workers.wait_for_complete()
        own = cards_on(viewer.text)
        await viewer.press("v")
        theirs = cards_on(viewer.text)
        await viewer.press("v")
        assert (len(own), len(theirs), cards_on(viewer.text)) == (11, 11, own | theirs)
        for keys, place in (["right"] * 3, "1.3"), (["left"], "1.2"), (["down"], "2.0"):
            await viewer.press(*keys)
            assert f"Hand {place}, all cards" in viewer.text
        await viewer.press("up", "v", "m")
        assert f"Hand {mistake.hand}.{mistake.move}, as random" in viewer.text
        assert f"Mistake, about {mistake.cost:.1f} points" in viewer.text


@driven
async def test_the_viewer_analyses_draws_the_graph_and_leaves_for_a_retry():
    record = played(("random", "normal"), rules={"target": 1})
    mistake = min(review(record, seats=[1]).mistakes, key=lambda each: each.move)
    async with showing(screen := ViewerScreen(record, 1, None), (80, 40)) as viewer:
        await viewer.app.workers.wait_for_complete()
        await viewer.press("g")
        assert "from luck" in viewer.text
        await viewer.press("escape", "m", "a")
        while not viewer.at_dialog:
            await viewer.pilot.pause(0.05)
        await viewer.settle()
        assert "(played)" in viewer.text
        await viewer.press("escape", "r")
    assert screen.retried == (mistake.hand, mistake.move)


@driven
async def test_backspace_takes_a_move_back_once_that_is_confirmed():
    async with seated(session := new_game(seed=3)) as player:
        before = player.table.table
        await player.press("t")
        await player.press("backspace")
        await player.press("y")
        assert (player.table.table, player.table.session.id != session.id) == (before, True)
        assert "practice" in player.text


@driven
async def test_the_opening_menu_starts_the_game_chosen_or_resumes_one():
    async with (lobby := OpeningMenu([])).run_test() as pilot:
        await pilot.press("shift+tab", "space", "shift+tab", *"250", "enter")
    assert lobby.return_value == [
        *("play", "gin", "--players=human,normal", "--variant=oklahoma", "--rule=target=250")
    ]
    session = new_game()
    async with (lobby := OpeningMenu(Library().games(unfinished=True))).run_test() as pilot:
        await pilot.press("enter")
    assert lobby.return_value == ["resume", session.id]


@driven
async def test_the_opening_menu_shows_ticks_and_overrides_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with OpeningMenu([]).run_test(size=(160, 30)) as pilot:
        await pilot.press("shift+tab", *["down"] * 3, "space", "down", "space")
        text = Player(pilot, None).text
    assert re.findall(r"\[x\] ([\w-]+)", text) == ["aces-high", "round-the-corner"]
    assert "[ ] oklahoma" in text
    assert "round-the-corner overrides aces-high" in text


@driven
async def test_keys_that_arrive_together_take_effect_in_order():
    session = resumed(Library().add(history_file(hand_toml("p1 take Ts"))).id)
    async with seated(session) as player:
        await player.press("space")
        for key in ("8", "enter"):
            player.app.post_message(Key(key, key if len(key) == 1 else None))
        await player.pilot.pause(0.2)
    assert "Ann discarded 8♠." in session.story(1)


@driven
async def test_hollywoods_sheet_has_its_three_columns():
    session = new_game(variants=["hollywood"], rules={"target": 30})
    play_until(session)
    async with seated(session, size=(120, 40)) as player:
        await player.press("space")
        assert re.search("Column 1 .* Column 2 .* Column 3", player.text)
        assert re.search(r"Total +{} +{}".format(*session.totals), player.text)
