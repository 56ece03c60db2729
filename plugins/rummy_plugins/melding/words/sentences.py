"""The phrases and sentences that the overview, the primer and the lessons share."""

from collections.abc import Iterator

from rummy import sentence
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.notation import CUT
from rummy_plugins.melding.rulebook.phrases import (
    PLURALS,
    counted,
    listed,
    number_word,
    values_in_words,
    wild_ranks_in_words,
)


def whose_melds(book: Rulebook) -> str:
    """Those that a player may lay off on."""
    if book.lay_off_on == "anyone":
        return "anyone's"
    return "your own" if book.partners == "none" else "your side's"


def foot_in_words(book: Rulebook) -> str:
    """What a foot is."""
    return (
        f"You also have a foot of {book.foot} cards, face down, to pick up when your hand is gone."
    )


def pile_in_words(book: Rulebook) -> str:
    """What comes with a top card that is melded."""
    if book.cards_taken == 1:
        return "one card of the pile"
    if book.cards_taken:
        return f"the top {counted(book.cards_taken, 'card')} of the pile"
    return "the whole pile"


def wild_cards_in_words(book: Rulebook) -> str:
    """Which cards are wild. It is empty if none is."""
    jokers = ["jokers"] if book.jokers_per_pack else []
    if len(set(book.wild)) == 1 and book.wild[0] != CUT:
        names = [*jokers, PLURALS[book.wild[0]]] if book.wild[0] else jokers
        return sentence(f"{listed(names)} are wild") if names else ""
    rank = wild_ranks_in_words(book.wild)
    said = sentence(f"{rank} is wild") if book.wild == (CUT,) else f"The wild rank: {rank}."
    return f"{said} Jokers are wild too." if jokers else said


def card_values_in_words(book: Rulebook) -> str:
    """What each card of the pack counts."""
    ranks = [*book.ranks, 0] if book.jokers_per_pack else book.ranks
    return sentence(values_in_words(book.card_values, ranks, any(book.wild)))


def with_runs(book: Rulebook) -> str:
    """The runs that a declaration needs, as the end of a sentence."""
    pure = book.pure_sequences
    runs = max(book.sequences, book.pure_sequences)
    if not pure:
        return f", with {counted(runs, 'sequence')}" if runs else ""
    some = f"{counted(runs, 'sequence')}, {number_word(pure)} of them pure"
    said = some if runs > pure else counted(pure, "pure sequence")
    return f", with {said} (with no card standing for another)"


def canastas(book: Rulebook) -> Iterator[str]:
    """What one is, what each kind earns, and which are needed to go out."""
    size = number_word(book.canasta_size)
    name = book.canasta_name
    if book.full_canasta == "closes":
        yield f"At {size} cards a meld closes as a {name}, and another of its rank may start."
    else:
        yield sentence(f"{size} or more cards make a {name}")
    if book.scoring == "melds":
        yield sentence(listed(_bonuses(book)))
    if due := book.canastas_due:
        yield f"A side needs {book.canastas_in_words(due)} to go out."
        if "" in due and book.runs != "none":
            yield "A samba counts as one."
    if book.foot and book.partners_in_feet and book.partners != "none":
        yield "Your partner must have picked up their foot, too."


def _bonuses(book: Rulebook) -> Iterator[str]:
    yield f"a {book.canasta_called('natural')}, with no wild card, earns {book.natural_canasta:,}"
    if wild_cards_in_words(book) and book.most_wilds:
        yield f"a {book.canasta_called('mixed')} {book.mixed_canasta:,}"
    if book.wild_canasta:
        yield f"a {book.canasta_called('wild')} {book.wild_canasta:,}"
    for rank, points in book.special_canastas:
        yield f"a special one of natural {PLURALS[rank]} {points:,}"
    if book.runs != "none":
        yield f"a samba, which is a run of {number_word(book.canasta_size)}, {book.run_canasta:,}"
