"""The kit as a stranger's game or variant meets it."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    IllegalMoveError,
    Move,
    MoveReader,
    Option,
    PluginError,
    PublicEvent,
    Variant,
    Voice,
    hookimpl,
    parse_cards,
)
from rummy.testing import check_conformance, position
from rummy_plugins import melding
from rummy_plugins.melding import Counted, MeldRules, OwnMove
from tests.plugins.test_basic_and_500 import refused
from tests.support import install_plugin, rummy

HANDS = ["2c 2d 5h 6h 9s 9d Kc", "Ac 3d 5s 8c Tc Qd Kh"]
LEVELS = ["easy", "normal", "hard"]


class Plain(melding.OpenTableGame):
    name, hand_size, seats = "plain", 7, (2, 3)
    options = (Option("target", 40, "{} points win."),)


class Wave(Move, frozen=True):
    def __str__(self):
        return "wave"


class Waved(PublicEvent, frozen=True, tag="waved"):
    pass


class Waving(Plain):
    """Written against the bare methods, without `OwnMove`."""

    events = (Waved,)
    gives = (Waved(),)

    def parse_move(self, text):
        return Wave() if text.strip() == "wave" else super().parse_move(text)

    def candidates(self, view):
        return [*super().candidates(view), Wave()]

    def check(self, view, move):
        return list(self.gives) if isinstance(move, Wave) else super().check(view, move)

    def evolve(self, state, event):
        state = super().evolve(state, event)
        return (
            replace(state, board=replace(state.board, own="waved")) if event == Waved() else state
        )

    def after(self, state, seat, move):
        return self.end_hand(state, "good-bye", seat, []) if state.board.own else []


def test_a_move_that_a_game_parses_is_typed_has_a_key_and_is_seen_by_after():
    table = position(Waving, HANDS, "Qh")
    assert MoveReader.of(table.game).read_typed(table.view(1), "wave") == Wave()
    assert {action.move: action.key for action in table.table(1).actions}["wave"] == "w"
    table.play("wave")
    voice = Voice(["You", "Bob"])
    told = [line for event in table.events[1:] for line in table.game.narrate(event, voice)]
    assert told[:2] == ["You won the hand: good bye.", "  You had 2c 2d 5h 6h 9d 9s Kc left."]


def test_a_move_with_no_events_draws_no_card():
    table = position(type("Silent", (Waving,), {"gives": ()}), HANDS, "Qh")
    with pytest.raises(PluginError, match="allows 'wave', but gives it no event"):
        table.play("wave")


class ThreeToFive(Plain):
    """Three hands, in which threes, fours and fives are wild, from two packs."""

    packs, jokers, lowest_wins = 2, 1, True

    def usual_meld_rules(self, number):
        wild = {JOKER, *(card for card in PACK if card.rank == number + 2)}
        return MeldRules("high-low", wild, different_suits=False, wilds_outnumber=False)

    def usual_opening(self, board, lot):
        opening = super().usual_opening(board, lot)
        sizes = (board.hand_number + 5,) * self.rules.seats
        return replace(opening, sizes=sizes, first=opening.dealer, upcards=0)

    def game_winners(self, board, scores):
        return (scores.index(min(scores)) + 1,) if board.hand_number == 3 else ()


class Twos(Plain):
    meld_rules = MeldRules(wild=frozenset(card for card in PACK if card.rank == 2))


class Spanish(Plain):
    """The top discard is taken only to be played. It has an option named like a history's key."""

    options = (*Plain.options, Option("hands", 3, "{} hands."))
    pack = (*(card for card in PACK if card.rank not in (8, 9, 10)), JOKER)
    meld_rules = MeldRules("wrap", skips=(8, 9, 10))

    def check_start(self, view, move):
        events = super().check_start(view, move)
        return [replace(e, must_lay=True) if isinstance(e, melding.Took) else e for e in events]


@pytest.mark.slow
def test_runs_may_skip_ranks_and_a_card_that_cannot_be_played_is_not_taken():
    table = position(Spanish, ["6c 7c Jc Jk 7h Qh Ks", "Ac 3d 5s 4c 2c Qd Kh"], "2d")
    refused(table, "take", "it cannot be")
    table.play("draw", "meld 6c 7c Jc", "meld 7h Jk Qh")
    assert [meld.ranks for meld in table.view(1).board.melds] == [[6, 7, 11], [7, 11, 12]]
    check_conformance(Spanish, rules={"hands": 2}, bots=LEVELS)


def test_the_best_layout_uses_wild_cards_and_copies():
    rules = replace(Twos.meld_rules, different_suits=False)
    melds, loose = melding.best_layout(
        rules, parse_cards("2s 7h 7h 5d 6d 7d Kc 8h 9h"), lambda c: c.rank
    )
    assert (len(melds), loose) == (2, parse_cards("7h Kc"))


def test_a_hook_on_a_game_is_refused():
    with pytest.raises(TypeError, match="only a Variant's hooks"):
        type("Hooked", (Plain,), {"discard_objection": hookimpl(lambda self: "no")})


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", [Plain, Twos, ThreeToFive])
def test_a_game_conforms_with_the_kits_own_bots(game):
    check_conformance(game, seats=3, bots=LEVELS)


def test_any_card_may_be_wild():
    table = position(Twos, HANDS, "Qh")
    table.play("draw")
    assert {"meld 5h 6h 2c=7", "meld 9d 2c=9 9s"} <= set(table.moves())
    refused(table, "meld 5h=4 6h 2c", "5h is not wild")
    table.play("meld 2d=4 5h 6h")
    [run] = table.table(1).zones[3].groups
    assert (run.title, run.stands_for) == ("1. p1", ("4", "", ""))


class Buy(OwnMove):
    verb, phase = "buy", "claim"

    def check(self, game, view):
        if not view.board.stock_size:
            raise IllegalMoveError("there is no stock")
        return [melding.Took(view.seat, view.board.pile[-1:])]

    def then(self, game, state):
        return [*game.draw(state), melding.TurnBegan(state.board.resumes)]


class Buying(Plain):
    own_moves = (Buy,)

    def offered_to(self, board):
        return [board.turn % self.rules.seats + 1]


@pytest.mark.slow
def test_a_claim_may_hand_the_turn_back():
    table = position(Buying, [*HANDS, "3c 4d 6s 7c Td Jh Qs"], "Qh", "4s 7s")
    table.play("draw", "discard 4s", "buy")
    assert (table.turn, table.view(3).board.sizes) == (2, (7, 7, 9))
    check_conformance(Buying, seats=3, games=1)


def variant(**hooks):
    marked = {name: hookimpl(hook) for name, hook in hooks.items()}
    return type("Changed", (Variant,), {"name": "changed", "game": "melding", **marked})


HOOKS = {
    "pack": lambda self, pack: [card for card in pack if card.rank != 9] + [JOKER],
    "card_value": lambda self, card: 40 if card.rank == 12 else None,
    "sides": lambda self: ((1, 2), (3, 4)),
    "opening": lambda self, opening: replace(opening, sizes=(9, 8, 7, 6), first=1, upcards=2),
    "meld_rules": lambda self, meld_rules: replace(meld_rules, wild=meld_rules.wild | {PACK[6]}),
    "take_objection": lambda self, cards: "no spades" if cards[0].suit == "s" else None,
    "meld_objection": lambda self, meld: "no fives" if meld.rank == 5 else None,
    "discard_objection": lambda self, card: "no court cards" if card.rank > 10 else None,
    "going_out_objection": lambda self, view: "too soon" if view.board.stock_size > 12 else None,
    "hand_counts": lambda self, counts: (*counts, Counted((2,), (("luck", 60),))),
    "winners": lambda self, number: (1, 2) if number == 2 else (),
}


@pytest.mark.parametrize("game", ["basic", "rummy500", "canasta"])
@pytest.mark.slow
def test_every_hook_at_once_conforms_and_counts(game):
    check_conformance(game, variants=[variant(**HOOKS)], seats=4, bots=LEVELS, games=1)


def test_each_hook_changes_what_it_names():
    def table(hook):
        return position(
            "basic",
            [f"{HANDS[0]} 5c 5d Qc", f"{HANDS[1]} 4s 7s Js"],
            "Qs",
            variants=[variant(**{hook: HOOKS[hook]})],
        )

    assert table("card_value").game.value(PACK[11]) == 40
    refused(table("take_objection"), "take", "no spades")
    for hook, move, reason in (
        ("meld_objection", "meld 5c 5d 5h", "no fives"),
        ("discard_objection", "discard Kc", "no court cards"),
    ):
        (drawn := table(hook)).play("draw")
        refused(drawn, move, reason)
    hands = ["7c 7d 7s 3h 4h 5h 6h 7h 8h 9h", f"{HANDS[1]} 4s 6s Js"]
    for hook in ("going_out_objection", "hand_counts"):
        out = position("basic", hands, "Qs", "Ad", variants=[variant(**{hook: HOOKS[hook]})])
        out.play("draw", "meld 7c 7d 7s")
        if hook == "hand_counts":
            out.play("meld 3h 4h 5h 6h 7h 8h 9h", "discard Ad")
            assert out.results[0].points[1] == 60
        else:
            refused(out, "meld 3h 4h 5h 6h 7h 8h 9h", "could not be finished")


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"sides": lambda self: ((1,),)}, "each of the 2 seats is in one side"),
        ({"own_moves": lambda self: (OwnMove,)}, "OwnMove needs a verb"),
        ({"opening": lambda self, opening: replace(opening, sizes=(30, 30))}, "leaves no stock"),
    ],
)
def test_a_faulty_variant_is_told_what_to_change(hooks, message):
    with pytest.raises(PluginError, match=message):
        position("basic", HANDS, "Qh", variants=[variant(**hooks)])


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    ["--game canasta", "--game basic", "--kind bot", "--kind bot --game rummy500", "--kind game"],
)
def test_each_kind_of_new_project_passes_its_own_tests(site, tmp_path, options):
    rummy("plugins", "new", "fresh", *options.split())
    (module,) = (tmp_path / "fresh").glob("*.py")
    install_plugin(site, "fresh", module.read_text())
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "fresh"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
