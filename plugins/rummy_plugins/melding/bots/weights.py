"""What one of each term is worth, at each kind of table. No table is a game's own.

They were set by hand and by self-play: see docs/playing/bots.md.
"""

# A race to go out, where melds are laid as they come.
OPEN_TABLE = {
    "distance": 1.3,
    "outs": 4.0,
    "promise": 0.08,
    "loose points": 0.05,
    "late points": 0.4,
    "not down": 0.4,
    "melds in hand": 1.0,
    "feeding": 0.8,
    "layoffs given": 4.0,
    "layoffs at risk": 0.02,
    "rummy": 1.5,
    "going down": 2.0,
    "going out": 4.0,
    "a fresh card": 0.15,
    "outs of the draw": 1.3,
    "points of the draw": 0.3,
    "stalling": 0.3,
    "more cards": 0.6,
    "more choice": 0.2,
    "enough cards": 10.0,
}
# The same with a contract, where each step counts for more.
CONTRACTS = OPEN_TABLE | {
    "distance": 2.5,
    "outs": 7.0,
    "feeding": 1.2,
    "the discard after a draw": 1.2,
    "promise": 0.1,
    "outs of the draw": 2.5,
    "a fresh card": 0.3,
    "going down": 4.0,
    "going out": 8.0,
}
# Hands that are shown only when one is declared.
CONCEALED = OPEN_TABLE | {
    "distance": 2.5,
    "outs": 7.0,
    "feeding": 0.7,
    "promise": 0.15,
    "outs of the draw": 2.5,
    "a fresh card": 0.25,
    "loose points": 0.1,
    "late points": 0.7,
    "not down": 1.3,
    "points": 1,
    "dropping": 1,
}
# The same with last turns, where points count for more than going out first.
LAST_TURNS = CONCEALED | {
    "distance": 1.0,
    "outs": 3.0,
    "feeding": 0.5,
    "promise": 0.06,
    "outs of the draw": 1.3,
    "a fresh card": 0.2,
    "loose points": 0.25,
    "late points": 0.4,
    "not down": 0.4,
}
# Melds that score, until the opening or the contract is made.
RACE_TO_SCORE = CONTRACTS | {
    "scored": 0.5,
    "cards caught": 1.0,
}
# Melds that score, from then on.
POINTS = {
    "scored": 1.0,
    "melds kept": 1.0,
    "melds in hand": 3.4,
    "prospects": 0.25,
    "cards to meld": 3.0,
    "cards in hand": 1.4,
    "points in hand": -0.6,
    "late points": 3.8,
    "wild cards": 2.0,
    "a claim": 3.0,
    "layoffs in the pile": 2.9,
    "feeding": 1.5,
    "the pile": 4.4,
    "going out": 3.0,
    "cards caught": 1.7,
    "a fresh card": 0.75,
    "outs of the draw": 0.45,
    "stalling": 0.3,
    "more cards": 0.6,
}
# Sides that take only a few cards of the pile.
BOOKS = {
    "canastas": 1.2,
    "points to meld": 0.25,
    "prospects": 0.9,
    "runs": 0.6,
    "melded": 0.6,
    "cards laid": 10.0,
    "late points": 1.5,
    "melds begun": 5.0,
    "wild cards": 1.2,
    "wild canasta": 1.3,
    "pairs": 0.3,
    "cards in hand": 0.1,
    "feeding": 1.3,
    "freezing": 0.1,
    "a card that the side needs": 0.3,
    "going down": 60.0,
    "the foot": 80.0,
    "ready to go out": 1.0,
    "cards to shed": 4.0,
    "going out": 1.0,
    "cards caught": 1.0,
    "the partner's cards": 0.0,
    "chances lost": 1.6,
    "winning": 1.0,
    "the pile": 12.0,
    "a fresh card": 55.0,
}
# Sides that take the whole pile.
CANASTAS = BOOKS | {
    "prospects": 0.42,
    "melded": 0.3,
    "cards laid": 4.0,
    "melds begun": 15.0,
    "wild cards": 1.45,
    "wild canasta": 0.9,
    "pairs": 0.5,
    "the foot": 25.0,
    "cards to shed": 1.0,
}
# The same, for a player who reads the others well enough to fight for it.
PILE_FIGHT = CANASTAS | {
    "canastas": 1.45,
    "points to meld": 0.6,
    "prospects": 0.25,
    "melded": 0.85,
    "cards laid": 6.0,
    "late points": 1.0,
    "melds begun": 0.0,
    "wild cards": 1.65,
    "pairs": 1.75,
    "cards in hand": 0.55,
    "freezing": 0.55,
    "going down": 0.0,
    "ready to go out": 0.2,
    "cards to shed": 0.3,
    "cards caught": 1.1,
    "the partner's cards": 27.0,
    "chances lost": 1.25,
    "the pile": 14.0,
    "a fresh card": 160.0,
}
# A table that is rearranged.
REARRANGED = {
    "cards stuck": 1.0,
    "cards given": 0.15,
    "wild cards given": 1.0,
    "late points": 1.0,
    "drawing": 0.5,
    "waiting": 0.45,
    "going down": 3.0,
    "going out": 10.0,
}
