"""Values of two options that cannot be played together."""

from collections.abc import Iterator
from typing import NamedTuple

from rummy_plugins.melding.melds.contracts import Contract
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.phrases import PLURALS

PLAYERS = "players"


class Clash(NamedTuple):
    """Two options, or one and the number of `PLAYERS`, and why they do not go together."""

    one: str
    other: str
    reason: str


def clashes(book: Rulebook) -> Iterator[Clash]:
    """All that is wrong with a rulebook."""
    yield from _of_the_cards(book)
    yield from _of_the_table(book)
    if book.table == "sides":
        yield from _of_the_sides(book)
        yield from _of_the_canastas(book)
    yield from _of_the_turn(book)
    yield from _of_a_declaration(book)
    for number, contract in enumerate(book.all_contracts(), 1):
        yield from _of_a_contract(book, contract, number)


def _of_the_cards(book: Rulebook) -> Iterator[Clash]:
    if book.sets == book.runs == "none":
        yield Clash("sets", "runs", "nobody could meld")
    if book.runs != "none" and book.shortest_run > len(book.ranks):
        yield Clash("shortest-run", "ranks", "a suit is shorter than that")
    for rank in book.wild:
        if rank > 0 and rank not in book.ranks:
            yield Clash("wild", "ranks", f"the pack has no {PLURALS[rank]}")
    if 0 < book.foot < 3:
        yield Clash("foot", "hand-sizes", "a foot has three cards or more")
    if book.red_three_penalty and 3 in book.wild:
        yield Clash("wild", "red-three-penalty", "a red three cannot be both wild and a penalty")
    if book.red_threes and 3 in book.wild:
        yield Clash("wild", "red-threes", "a red three cannot be both wild and a bonus")
    if book.partners != "none" and (book.seats % 2 or book.seats < 4):
        yield Clash("partners", PLAYERS, "partners need an even number of players, four or more")


def _of_the_table(book: Rulebook) -> Iterator[Clash]:
    if book.scoring == "melds" and book.table in ("concealed", "rearranged"):
        yield Clash("scoring", "table", "nobody has melds of their own on the table to score")
    if book.pile == "whole-pile" and book.table != "sides":
        yield Clash("pile", "table", "the whole pile is taken only where melds belong to a side")
    if book.pile == "any-card" and book.table != "open":
        yield Clash("pile", "table", "a deep card is taken only where anyone may add to a meld")
    if book.take_before_opening == "to-open" and book.table != "open":
        yield Clash("take-before-opening", "table", "it is for melds that anyone may add to")
    if book.call_rummy and book.lay_off_on != "anyone":
        yield Clash("call-rummy", "lay-off-on", "a call of rummy is a layoff on anyone's meld")
    if book.rejoin and book.rejoin + 1 >= book.target:
        yield Clash("rejoin", "target", "whoever came back on that total would still be out")
    if book.has_own_contracts and book.knock_out:
        yield Clash("next-contract", "knock-out", "the first through the contracts wins")


def _of_the_sides(book: Rulebook) -> Iterator[Clash]:
    if book.sets == "none":
        yield Clash("sets", "table", "a side's melds start with sets")
    if book.runs != "none" and book.shortest_run > book.canasta_size:
        yield Clash("shortest-run", "canasta-size", "a run closes before it is that long")
    if book.red_three_penalty and book.black_threes == "plain":
        yield Clash("red-three-penalty", "black-threes", "black threes would meld beside red ones")
    if book.mixed_to_go_out and not book.most_wilds:
        yield Clash("mixed-to-go-out", "most-wilds", "no meld could be mixed")
    for rank, _ in book.special_canastas:
        is_a_stop = rank == 3 and book.black_threes != "plain"
        if rank not in book.ranks or set(book.wild) == {rank} or is_a_stop:
            yield Clash("special-canastas", "ranks", f"there is no natural one of {PLURALS[rank]}")
    if book.wild_as_itself and any(book.wild):
        yield Clash("wild-as-itself", "table", "a side's wild cards are always wild")
    if not book.least_naturals:
        yield Clash("least-naturals", "table", "a side melds wild cards alone by wild-canasta")


def _of_the_canastas(book: Rulebook) -> Iterator[Clash]:
    if book.sets == "different-suits" and book.canasta_size > 4 and book.canastas_due:
        yield Clash("sets", "table", "no set of four could become a canasta")
    if book.canasta_size > 4 * book.packs + book.most_wilds and book.canastas_due:
        yield Clash("canasta-size", "packs", "no set could become a canasta")


def _of_the_turn(book: Rulebook) -> Iterator[Clash]:
    if book.has_buying and book.call_rummy:
        yield Clash("buys", "call-rummy", "a discard is offered in one way or the other")
    if book.has_buying and book.drops:
        yield Clash("buys", "drops", "declining a discard is followed by the draw, not a drop")
    if book.has_buying and book.pile == "any-card":
        yield Clash("buys", "pile", "declining a discard is followed by the draw, not a take")


def _of_a_declaration(book: Rulebook) -> Iterator[Clash]:
    if book.table != "concealed":
        return
    by_rank, _, by_card = book.card_values
    if not all(by_rank[rank] for rank in book.ranks) or not all(dict(by_card).values()):
        yield Clash("card-values", "table", "a card that counts nothing would need no meld")
    fewest = min(book.hand_sizes)
    if fewest < (3 if book.sets != "none" else book.shortest_run):
        yield Clash("hand-sizes", "table", f"{fewest} cards make no meld")
    for name, runs in (("sequences", book.sequences), ("pure-sequences", book.pure_sequences)):
        if runs * book.shortest_run > fewest:
            yield Clash(name, "hand-sizes", f"{fewest} cards do not make so many runs")


def _of_a_contract(book: Rulebook, contract: Contract, number: int) -> Iterator[Clash]:
    deal = f"deal {number}"
    if contract.sets and book.sets == "none":
        yield Clash("contracts", "sets", f"{deal} asks for a set")
    if max(contract.sets, default=0) > 4 and book.sets == "different-suits":
        yield Clash("contracts", "sets", f"{deal} asks for a set of more than four")
    if contract.runs and book.runs == "none":
        yield Clash("contracts", "runs", f"{deal} asks for a run")
    if contract.runs and min(contract.runs) < book.shortest_run:
        yield Clash("contracts", "shortest-run", f"{deal} asks for a shorter run")
    if contract.runs and max(contract.runs) > len(book.ranks):
        yield Clash("contracts", "ranks", f"{deal} asks for a run that is longer than a suit")
    if len(contract.needs) > 1 and book.one_meld:
        yield Clash("contracts", "one-meld", f"{deal} asks for several melds at once")
    needed = contract.size + 1 if book.final_discard else contract.size
    most = _most_cards_held(book, contract, number)
    if needed > most:
        reason = (
            f"{deal} needs {needed} cards, and a hand of {contract.hand_size} has {most} at most"
        )
        yield Clash("contracts", "hand-sizes", reason)


def _most_cards_held(book: Rulebook, contract: Contract, number: int) -> float:
    if book.cards_drawn > 1 or book.pile == "any-card":
        return float("inf")
    return contract.hand_size + 1 + book.most_cards_bought(number)
