"""A plugin as it could be written for release 0.2, undocumented methods and all.

The logs beside it were played by that release. A name that ends in `-in-vain` has a hook or an
attribute that the release ignored.
"""

from msgspec.structs import replace
from rummy_plugins.basic import Basic
from rummy_plugins.canasta import Canasta, Side
from rummy_plugins.contract import ContractRummy
from rummy_plugins.indian import Indian
from rummy_plugins.manipulation import Manipulation
from rummy_plugins.rummy500 import Rummy500

from rummy import JOKER, PACK, IllegalMoveError, Option, Variant, hookimpl
from rummy_plugins import melding


class Plain(melding.OpenTableGame):
    name, hand_size, packs, jokers = "old-plain", 6, 2, 1
    reshuffles = lowest_wins = True
    meld_rules = melding.MeldRules("wrap", frozenset({JOKER, PACK[6]}), most_wilds=1)
    options = (
        Option("target", 50, "{} points end it."),
        Option("opening", 3, "The first meld has {} cards."),
        Option("wild", True, {True: "Yes.", False: "No."}),
        melding.FINAL_DISCARD,
    )

    def check_play(self, view, play):
        if not view.board.melds and len(play.cards) != self.rules["opening"]:
            raise IllegalMoveError("not that many")


class OldBasic(Basic):
    name, packs, hand_size = "old-basic", 2, 8

    def may_throw_back(self, view):
        return True

    def counts(self, state, out):
        (count,) = super().counts(state, out)
        return [replace(count, items=(*count.items, ("bonus", 10)))]


class BasicInVain(Basic):
    name, jokers, meld_rules = "basic-in-vain", 2, melding.MeldRules("wrap")


class Old500(Rummy500):
    name = "old-500"

    def table_points(self, board, seat):
        return 2 * super().table_points(board, seat)

    def value(self, card):
        return 40 if card.rank == 12 else super().value(card)


class FiveHundredInVain(Rummy500):
    name, packs, jokers = "five-hundred-in-vain", 3, 1


class OldCanasta(Canasta):
    name, packs, hand_size = "old-canasta", 3, 15
    meld_rules = replace(Canasta.meld_rules, most_wilds=2)

    def check(self, view, move):
        is_usual = Side(view.board, view.seat).terms.size > 6
        is_large = view.board.own.terms.cards_drawn == 1 and len(view.board.pile) > 9
        if isinstance(move, melding.Take) and is_usual and is_large:
            raise IllegalMoveError("too many")
        return super().check(view, move)


class OldIndian(Indian):
    name, hand_size = "old-indian", 10

    def wild_cards(self, board):
        return super().wild_cards(board) | {PACK[0]}

    def still_in(self, scores):
        return [seat for seat, score in enumerate(scores, 1) if score < 30]

    def settle(self, state, outcome, winner):
        held = self.solver(self.view(state, 1)).best().points
        return super().settle(state, f"{outcome}-{held}-{len(state.board.own.started)}", winner)


class OldContract(ContractRummy):
    name = "old-contract"

    def __init__(self, rules):
        super().__init__(rules)
        self.contracts = [replace(each, hand_size=9) for each in self.contracts[:2]]

    def contract(self, board):
        return replace(super().contract(board), sets=(3,))

    def require_being_down(self, board):
        if board.own.thrower == 1:
            super().require_being_down(board)


class ContractInVain(ContractRummy):
    name, packs, hand_size = "contract-in-vain", 3, 11
    meld_rules = melding.MeldRules("wrap")


class OldManipulation(Manipulation):
    name, hand_size, jokers = "old-manipulation", 10, 2

    def value(self, card):
        return super().value(card) + 1

    def after(self, state, seat, move):
        if len(state.board.own.opened) == 2 and len(state.board.melds) > 7:
            return self.end_hand(state, "crowded", seat, [])
        return super().after(state, seat, move)


class HooksInVain(Variant):
    name, game = "hooks-in-vain", "melding"

    @hookimpl
    def meld_rules(self, meld_rules, number):
        return replace(meld_rules, most_wilds=number - 1)

    @hookimpl
    def meld_objection(self, meld):
        return "no fives" if 5 in meld.ranks else None

    @hookimpl
    def card_value(self, card):
        return 25 if card == JOKER else None


class Generous(Variant):
    name, game = "generous", "canasta"

    @hookimpl
    def terms(self, terms):
        return replace(terms, size=5, natural=700, least=0, minimums=((0, 30),), cards_drawn=2)


@hookimpl
def register_games():
    return [
        *(Plain, OldBasic, BasicInVain, Old500, FiveHundredInVain, OldCanasta, OldIndian),
        *(OldContract, ContractInVain, OldManipulation),
    ]


@hookimpl
def register_variants():
    return [HooksInVain, Generous]
