"""Each kind of mistake at gin as a habit, and how to be rid of it."""

HABITS = {
    "take": (
        "Choosing wrongly between the pile and the stock",
        "Take a card that makes a meld or lets you knock. Otherwise a draw is usually better.",
    ),
    "discard": (
        "Throwing the wrong card from your hand",
        "Count the live cards that each pair waits for, and throw what has the fewest.",
    ),
    "feeding": (
        "Throwing cards that the opponent can use",
        "Remember what they took, and prefer a card that is near to one that they threw.",
    ),
    "knock too soon": (
        "Knocking too soon",
        "Wait when several live cards give gin, or when it is late enough to be undercut.",
    ),
    "knock too late": (
        "Passing up a knock",
        "Knock early when few live cards give gin, before the opponent has melded.",
    ),
    "layout": (
        "Showing more deadwood than you had to",
        "Try each way to meld, and look for every layoff, before you lay your cards down.",
    ),
}
