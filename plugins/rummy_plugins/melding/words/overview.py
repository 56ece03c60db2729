"""The rules in a paragraph."""

from collections.abc import Iterator

from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.drawing import barred_discards_in_words, buys_in_words
from rummy_plugins.melding.rulebook.going_down import contracts_in_words
from rummy_plugins.melding.rulebook.phrases import (
    counted,
    hand_by_hand,
    listed,
    minimums_in_words,
    number_word,
)
from rummy_plugins.melding.words.sentences import (
    canastas,
    card_values_in_words,
    foot_in_words,
    pile_in_words,
    whose_melds,
    wild_cards_in_words,
    with_runs,
)

_TAKES = {
    "top": "take the top discard",
    "any-card": "take any card of the pile with all above it",
}
_ACES = {
    "low": "Aces are low.",
    "high": "Aces are high.",
    "high-low": "Aces are high or low.",
    "wrap": "A run may go round from the king, through the ace.",
}


def overview(book: Rulebook) -> str:
    """The deal, the turn, the melds, going down, the end of a hand, and the score."""
    parts = (
        _deal,
        _turn,
        _melds,
        _going_down,
        _after_going_down,
        _claims,
        _pile,
        _ending,
        _score,
        _length,
    )
    return " ".join(said for part in parts for said in part(book))


def _deal(book: Rulebook) -> Iterator[str]:
    packs = counted(book.packs, "pack")
    sizes = hand_by_hand(book.hand_sizes)
    if len(set(book.hand_sizes)) == 1:
        yield f"Each player is dealt {sizes} cards, from {packs}."
    else:
        yield f"The cards dealt to each player, from {packs}: {sizes}."
    if book.partners != "none":
        first, *others = map(listed, book.sides)
        yield f"Seats {first} are partners, as are {', and '.join(others)}."


def _turn(book: Rulebook) -> Iterator[str]:
    if not book.has_pile:
        yield f"A turn plays cards from the hand, or draws {number_word(book.cards_drawn)}."
        return
    draw = "draw" if book.cards_drawn == 1 else f"draw {number_word(book.cards_drawn)}"
    melding = {
        "open": f" put down any melds, and lay off on {whose_melds(book)};",
        "sides": " put down any melds, and add to your side's;",
    }.get(book.table, "")
    if book.contracts:
        melding = " go down if you can, or lay off;"
    if book.foot:
        yield foot_in_words(book)
    take = _TAKES.get(book.pile, f"take {pile_in_words(book)} by melding its top card")
    yield f"On a turn, {draw} from the stock or {take};{melding} then discard."
    if book.barred_discards:
        yield barred_discards_in_words(book.barred_discards)
    if book.take_before_opening == "to-open":
        yield "Until you have gone down, you take a discard only to go down with it."
    elif book.take_before_opening == "never":
        yield "Until you have gone down, you may not take from the pile."
    if book.meld_top_card:
        yield f"The {'deepest ' if book.pile == 'any-card' else ''}card taken must be played."
    elif book.pile == "any-card":
        yield "The deepest card taken must be played, unless it is the top card."


def _melds(book: Rulebook) -> Iterator[str]:
    shapes = []
    if book.sets != "none":
        shapes.append(f"three or {'four' if book.sets == 'different-suits' else 'more'} of a rank")
    if book.runs != "none":
        suits = "one suit" if book.runs == "one-suit" else "any suits"
        shapes.append(f"{number_word(book.shortest_run)} or more in a row in {suits}")
    yield f"A meld is {', or '.join(shapes)}."
    if book.runs != "none" and book.black_threes != "plain":
        yield f"A run goes from the four up to the {'king' if book.aces == 'low' else 'ace'}."
    elif book.runs != "none" and 1 in book.ranks:
        yield _ACES[book.aces]
    if wild := wild_cards_in_words(book):
        yield wild
        yield from _limits(book)


def _limits(book: Rulebook) -> Iterator[str]:
    limits = []
    if book.least_naturals > 1:
        limits.append(f"at least {number_word(book.least_naturals)} natural cards")
    if not book.most_wilds:
        limits.append("no wild cards")
    elif book.most_wilds < 4:
        limits.append(f"at most {counted(book.most_wilds, 'wild card')}")
    if book.wild_limit != "any":
        fewer = "fewer" if book.wild_limit == "under-half" else "no more"
        limits.append(f"{fewer} wild cards than natural ones")
    if limits:
        yield f"A meld has {listed(limits)}."
    if not book.wilds_in_runs:
        yield "A run has no wild cards."
    if book.wild_canasta:
        yield "Wild cards alone are also a meld."
    if book.swap_wilds != "never":
        wild = "a joker in a run" if book.swap_wilds == "runs" else "a wild card on the table"
        then = ", and must then play it" if book.swapped_wild == "play" else ""
        yield f"You may take {wild} by giving the card that it stands for{then}."


def _going_down(book: Rulebook) -> Iterator[str]:
    whose = "A side's" if book.table == "sides" else "Your"
    if book.has_own_contracts:
        yield (
            "Your first melds in a deal are exactly your contract, in one move. Only by making it "
            "do you move to the next, and the first through them all wins."
        )
    elif book.contracts:
        yield "Your first melds in a deal are exactly its contract, in one move."
    if book.contracts:
        yield contracts_in_words(book.contracts)
    if book.opening_by_score:
        yield f"{whose} first melds need {minimums_in_words(book.opening_by_score)}."
    elif book.has_opening:
        yield f"{whose} first melds must total {hand_by_hand(book.opening)}."


def _after_going_down(book: Rulebook) -> Iterator[str]:
    when = "From your next turn" if book.after_opening == "next-turn" else "After that"
    if book.table == "rearranged":
        you = "You"
        if book.must_go_down:
            yield "A first play is new melds from the hand alone."
            you = f"{when} you"
        yield (
            f"{you} may rearrange the whole table, as long as every card stays on it and every "
            "meld is whole when you are done."
        )
    elif book.table == "open" and book.must_go_down:
        if not (book.has_opening or book.contracts):
            yield "You first need a meld of your own."
        yield f"{when} you may lay off on {whose_melds(book)} melds."
    if not book.more_melds:
        yield "After your first melds, you make no more."
    elif book.one_meld:
        yield "A turn has one new meld at most."


def _claims(book: Rulebook) -> Iterator[str]:
    if book.has_buying:
        price = (
            f", with {counted(book.buy_penalty, 'card')} from the stock" if book.buy_penalty else ""
        )
        yield (
            "A discard that the player on turn does not want may be bought by anyone who has not "
            f"gone down{price}."
        )
        yield buys_in_words(book.buys)
    if book.buy_in_turn:
        yield "The player on turn may buy it too, and then draws as usual."


def _pile(book: Rulebook) -> Iterator[str]:
    if book.pile == "whole-pile" and book.always_frozen:
        yield "Taking the pile always needs a natural pair from the hand."
    elif book.pile == "whole-pile":
        freezing = "a wild card or a red three" if book.red_threes else "a wild card"
        yield (
            "The pile is frozen for a side that has not melded, and for everyone while it holds "
            f"{freezing}: taking it then needs a natural pair from the hand."
        )
    if book.smallest_pile > 1:
        yield f"It cannot be taken until it has {counted(book.smallest_pile, 'card')}."
    if book.black_threes != "plain" and book.pile == "whole-pile":
        yield "A black three on top stops it for a turn."
    if book.red_threes:
        yield f"Red threes go on the table and are replaced, and count {book.red_three} each."
    if book.red_three_penalty:
        yield f"Red threes never meld, and each costs {book.red_three_penalty} if it is left."


def _ending(book: Rulebook) -> Iterator[str]:
    if book.table == "concealed":
        yield f"Nothing goes on the table: declare when all your cards are melded{with_runs(book)}."
    if book.table == "sides":
        yield from canastas(book)
    if book.final_discard:
        yield "Going out needs a discard."
    if book.last_turn:
        yield "When someone is out, each of the others has one more turn."
    if book.drops:
        yield "In place of a draw you may drop, for a fixed penalty."


def _score(book: Rulebook) -> Iterator[str]:
    left = "what they have not melded" if book.table == "concealed" else "the cards that they hold"
    limit = f", {book.most_points} at most" if book.most_points else ""
    yield {
        "winner": f"Whoever wins the hand scores the others' {_loose(book)}.",
        "penalty": f"When a hand ends, the losers count {left}{limit}, and low scores are good.",
        "melds": "Everyone scores the cards that they have played, less those that they hold.",
        "transfer": f"Whoever wins the hand is paid the others' {_loose(book)}.",
    }[book.scoring]
    if book.pure_sequences or book.sequences:
        yield "Without those sequences, more of their cards count."
    yield card_values_in_words(book)
    if book.going_out_points:
        yield f"Going out earns {book.going_out_points}."
    if book.rummy_points:
        yield f"Going out in one turn earns a bonus of {book.rummy_points}."
    if book.rummy_doubles:
        yield "Going out in one turn scores double."


def _length(book: Rulebook) -> Iterator[str]:
    if book.knock_out:
        yield f"A player who reaches {book.target:,} is out, and the last one in wins."
    elif book.target:
        yield f"The game ends when a score reaches {book.target:,}."
    elif book.endless:
        yield "The game never ends, and its score runs on."
    elif book.hands_in_game:
        yield f"A game is {counted(book.hands_in_game, 'hand')}."


def _loose(book: Rulebook) -> str:
    return "unmelded cards" if book.table == "concealed" else "cards"
