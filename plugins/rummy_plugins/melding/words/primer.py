"""A few steps that teach a newcomer the game."""

from collections.abc import Iterator
from itertools import cycle

from rummy_plugins.melding.melds.meld import RANKS
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.phrases import counted
from rummy_plugins.melding.words.sentences import (
    canastas,
    card_values_in_words,
    foot_in_words,
    pile_in_words,
    whose_melds,
    wild_cards_in_words,
    with_runs,
)


def primer(book: Rulebook) -> tuple[str, ...]:
    """The aim, the start of a turn, the melds, and the end of a turn."""
    parts = _aim, _start, _melding, _finish
    return tuple(" ".join(filter(None, part(book))) for part in parts)


def _a_set(book: Rulebook) -> str:
    ranks = [rank for rank in (7, 9, 13, *book.ranks) if rank in book.ranks]
    name = RANKS[next((rank for rank in ranks if rank not in book.wild), ranks[0]) - 1]
    return f"sets such as {name}c {name}d {name}h"


def _a_run(book: Rulebook) -> str:
    asked = [meld.size for deal in book.contracts for meld in deal if meld.kind == "run"]
    length = min(asked, default=book.shortest_run)
    start = min(3, len(book.ranks) - length)
    ranks = book.ranks[start:][:length]
    suits = cycle("s" if book.runs == "one-suit" else "shcd")
    return "runs such as " + " ".join(RANKS[rank - 1] + next(suits) for rank in ranks)


def _aim(book: Rulebook) -> Iterator[str]:
    if book.scoring == "melds":
        yield "Every card that you put down scores for you, and every card left in your hand"
        yield "against you."
        if book.foot:
            yield foot_in_words(book)
        return
    if book.table == "concealed":
        yield "Be the first to arrange all your cards into melds."
    else:
        yield "Be the first with no cards left."
    if book.foot:
        yield foot_in_words(book)
    if book.scoring == "penalty":
        yield "Points are bad: the cards that the others are left with count against them."
    else:
        yield "You then score the cards that the others are left with."


def _start(book: Rulebook) -> Iterator[str]:
    cards = "a card" if book.cards_drawn == 1 else counted(book.cards_drawn, "card")
    if not book.has_pile:
        yield f"On your turn, play cards from your hand, or else draw {cards}."
        yield "There are no discards."
        return
    yield {
        "top": f"Each turn starts with {cards} from the stock, or the top discard.",
        "any-card": f"Start a turn with {cards} from the stock, or take any card of the pile with "
        "all that lie on it. A card from under the top must be played.",
        "whole-pile": f"Start a turn with {cards} from the stock, or take {pile_in_words(book)} "
        "if you can meld its top card.",
    }[book.pile]
    yield from _taking(book)
    yield from _other_starts(book)


def _taking(book: Rulebook) -> Iterator[str]:
    if book.pile == "whole-pile" and book.always_frozen:
        yield "That needs a natural pair of that rank from your hand."
    elif book.pile == "whole-pile":
        yield "While the pile is frozen, that needs a natural pair."
        yield "It is frozen until your side has melded, and by a wild card in it."
    if book.take_before_opening == "to-open":
        yield "Until you have gone down, a discard that you take must be in your first melds."
    elif book.take_before_opening == "never":
        yield "The pile is yours to take only once you have gone down."
    if book.black_threes != "plain" and book.pile == "whole-pile":
        yield "Discarding a black three keeps the next player from the pile."
    if book.meld_top_card:
        yield "The top discard must be played if you take it."


def _other_starts(book: Rulebook) -> Iterator[str]:
    """Buying, red threes and dropping."""
    if book.has_buying:
        price = f", with {counted(book.buy_penalty, 'extra card')}" if book.buy_penalty else ""
        yield f"Out of turn you may buy a discard{price}."
    if book.red_threes:
        yield "Red threes are a bonus, and are laid out for you."
    if book.red_three_penalty:
        yield f"Throw away any red three, as it costs {book.red_three_penalty}."
    if book.drops:
        yield "With a poor hand you may drop instead, for a fixed penalty."


def _melding(book: Rulebook) -> Iterator[str]:
    sets = [] if book.sets == "none" else [_a_set(book)]
    runs = [] if book.runs == "none" else [_a_run(book)]
    yield f"Melds are {', and '.join(sets + runs)}."
    yield wild_cards_in_words(book)
    if book.contracts:
        yield "Each deal asks for a contract, which the table shows: when you hold it, pick all"
        yield "its cards and meld them together."
    if book.has_own_contracts:
        yield "You keep your contract until you have made it. The first to make them all wins."
    if book.has_opening:
        whose = "Your side's" if book.table == "sides" else "Your"
        yield f"{whose} first melds must reach the total that the table shows, so put them down"
        yield "together."
        if book.opening_counts != "rank":
            yield card_values_in_words(book)


def _finish(book: Rulebook) -> Iterator[str]:
    you_may = "You may"
    if book.must_go_down:
        later = book.after_opening == "next-turn"
        you_may = f"{'From the turn after' if later else 'After'} your first melds, you may"
    if book.table == "rearranged":
        yield f"{you_may} add to any meld, and lift melds to split and remake them."
        yield "Every meld must be whole when you are done."
    elif book.table == "concealed":
        yield "Melds stay in your hand. Discard one card to end your turn."
        yield f"Declare when all the rest are melded{with_runs(book)}."
    elif book.table == "open":
        yield f"{you_may} lay cards off on {whose_melds(book)} melds."
        yield "Discard one card to end your turn."
    else:
        yield "Discard one card to end your turn."
        yield from canastas(book)
    if book.last_turn:
        yield "When someone is out, the others each have one more turn."
