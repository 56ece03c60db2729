"""Each kind of mistake as a habit, and how to be rid of it."""

HABITS = {
    "take": (
        "Choosing wrongly between the pile and the stock",
        "Ask what the pile's cards would meld with, and what you would be left holding.",
    ),
    "discard": (
        "Throwing the wrong card from your hand",
        "Keep the cards that have the most live ways to meld.",
    ),
    "feeding": (
        "Throwing cards that others can use",
        "Look at what the next player has taken or melded before you throw.",
    ),
    "buy": (
        "Misjudging a buy",
        "Buy a card that your contract needs, and count the extra cards as its price.",
    ),
    "drop": (
        "Misjudging a drop",
        "Set the cost of dropping against how far the hand is from being finished.",
    ),
    "wild card": (
        "Spending wild cards too freely",
        "Keep them for the meld that you could not finish otherwise.",
    ),
    "choice of melds": (
        "Choosing the weaker melds",
        "Before you lay cards down, see what each choice would leave in your hand.",
    ),
    "melding too soon": (
        "Melding too soon",
        "Cards in your hand may still take the pile, or go into a better meld.",
    ),
    "melding too late": (
        "Holding melds back",
        "Lay them down before someone goes out and they count against you.",
    ),
    "going out too soon": (
        "Going out too soon",
        "Count what the hand would score now, and what another turn or two would add.",
    ),
    "going out too late": (
        "Passing up a chance to go out",
        "After each draw, check whether all your cards can go.",
    ),
}
