"""A subclass's attributes and methods beside the rulebook's options."""

import pytest
from msgspec.structs import replace

import rummy
from rummy import JOKER, PACK, Card, IllegalMoveError, PluginError, SetupError, Variant, hookimpl
from rummy.testing import ConformanceError, check_conformance, position
from rummy.testing.parts import set_up
from rummy_plugins.games.contract import ContractRummy
from rummy_plugins.melding import MeldRules, RulebookGame, option
from tests.plugins.test_basic_and_500 import basic, typed
from tests.plugins.test_melding_kit import HANDS, LEVELS, Plain, variant
from tests.support import install_plugin


def table_of(game, seats=None, variants=(), **rules):
    return set_up(game, variants, rules, seats)[1]


class Sunday(RulebookGame):
    name, seats = "sunday", (2, 3)
    options = (option("target", 60), option("opening", 20))
    defaults = {"packs": 2, "jokers-per-pack": 2, "scoring": "penalty"}
    defaults_by_players = {3: {"hand-sizes": "9"}}


@pytest.mark.slow
def test_a_game_may_be_nothing_but_defaults():
    assert (Sunday.packs, table_of(Sunday, 3).hand_size, Sunday.lowest_wins) == (2, 9, True)
    check_conformance(Sunday, seats=3, bots=LEVELS, games=1)


def test_a_misspelt_default_is_the_plugins_fault():
    with pytest.raises(PluginError, match="did you mean 'packs'"):
        table_of(type("Faulty", (Sunday,), {"defaults": {"pack": 2}}))


class Odd(Plain):
    packs, meld_rules = 2, MeldRules("wrap", {PACK[6]})


def test_an_attribute_is_a_default_that_an_option_changes_in_part():
    assert (table_of(Odd).rules["packs"], table_of(Odd).rules["aces"]) == (2, "wrap")
    changed = table_of(Odd, packs=3, aces="low")
    assert (len(changed.pack), changed.meld_rules) == (156, MeldRules("low", {PACK[6]}))


class OwnScore(Plain):
    def counts(self, state, out):
        return []

    def value(self, card):
        return 2 * super().value(card)

    @property
    def hand_size(self):
        return 5


@pytest.mark.parametrize(
    ("rule", "member"), [("scoring=penalty", "counts"), ("hand-sizes=9", "hand_size")]
)
def test_an_option_that_a_subclass_decides_by_itself_is_refused_and_not_shown(rule, member):
    name, _, value = rule.partition("=")
    with pytest.raises(SetupError, match=f"{rule} contradicts plain's own {member}"):
        table_of(OwnScore, **{name: value})
    assert name in table_of(OwnScore).idle_options()


def test_a_method_that_hands_on_leaves_its_option_open():
    assert table_of(OwnScore, card_values="A=11").value(PACK[0]) == 22


class Purchase(ContractRummy.own_moves[0]):
    verb = "purchase"


class Ours(ContractRummy):
    name, packs = "ours", 3
    meld_rules = replace(ContractRummy.meld_rules, aces="wrap")
    own_moves = (Purchase, *ContractRummy.own_moves[1:])


@pytest.mark.slow
def test_a_subclass_of_contract_keeps_its_packs_its_melds_and_its_renamed_moves():
    assert (len(table_of(Ours).pack), table_of(Ours).meld_rules.aces) == (162, "wrap")
    check_conformance(Ours, rules={"contracts": "S3, S3", "hand-sizes": "5"}, seats=3, games=1)


def test_a_log_says_if_it_followed_what_an_earlier_release_ignored(site):
    source = "from rummy import hookimpl\nfrom tests.plugins.test_subclasses import Ours\n"
    install_plugin(site, "ours", f"{source}register_games = hookimpl(lambda: [Ours])\n")
    rules = {"contracts": "S3 R4", "last-deal": "plain"}
    record = rummy.start("ours", ["hard"] * 3, rules=rules, seed=1).record
    assert record.header.game.version == "1+amended"
    assert (rummy.audit(record, bots=True).problem, len(record.game.pack)) == (None, 162)
    assert any(" purchase " in (entry.move or "") for entry in record.entries)


def test_a_contracts_cards_are_parted_under_a_variants_meld_rules():
    wrapping = variant(meld_rules=lambda self, meld_rules: replace(meld_rules, aces="wrap"))
    hands = ["Qh Kh Ah 2h 7c 7d 7s 9c 4d 5s", "Ac 3d 5s 8c Tc Qd Kh 2s 6d 9s"]
    rules = {"contracts": "S3 R4, S3", "buys": 0}
    table = position("contract", hands, "9h", variants=[wrapping], rules=rules)
    table.play("draw")
    assert typed(table, "Qh Kh Ah 2h 7c 7d 7s") == "meld 7c 7d 7s, Qh Kh Ah 2h"


class Longer(Variant):
    name, game = "longer", "contract"

    @hookimpl
    def winners(self, number):
        return (1,) if number == 3 else ()


@pytest.mark.slow
def test_the_last_contract_repeats_if_a_variant_plays_on():
    rules = {"contracts": "S3", "last-deal": "plain", "hand-sizes": "4"}
    check_conformance("contract", variants=[Longer], rules=rules, seats=2, games=1)


@pytest.mark.slow
def test_conformance_fails_a_game_in_which_nobody_can_meld():
    class Barren(Plain):
        def check_play(self, view, play):
            raise IllegalMoveError("never")

    with pytest.raises(ConformanceError, match="nobody made one in"):
        check_conformance(Barren, max_hands=2)


def test_an_author_can_ask_why_a_move_is_not_offered():
    table = position(Plain, HANDS, "Qh")
    assert table.why_not("meld 2c 2d 5h").startswith("a turn starts with a draw")
    assert table.why_not("draw") == ""
    table = basic("3h 4h 5h 6h 7h 8h Kd 9d Jc As")
    table.play("draw")
    assert "does not list it" in table.why_not("meld 4h 5h 6h 7h")


def test_a_card_that_does_not_exist_is_refused_at_once():
    assert Card(52) == JOKER
    with pytest.raises(ValueError, match="0 to 51"):
        Card(60)
