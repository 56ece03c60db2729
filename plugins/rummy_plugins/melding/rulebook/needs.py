"""What an option can need of the others. Where the need is not met, it decides nothing."""

from rummy_plugins.melding.rulebook.rule import Need

OPEN_TABLE = Need(
    lambda book: book.table == "open", ("table",), "it is for melds that anyone may add to"
)
SIDES = Need(
    lambda book: book.table == "sides", ("table",), "it is for melds that belong to a side"
)
CONCEALED = Need(
    lambda book: book.table == "concealed", ("table",), "it is for melds that stay in the hand"
)
MELDS_ARE_LAID = Need(
    lambda book: book.table != "concealed", ("table",), "it is for melds that go on the table"
)
MELDS_HAVE_NUMBERS = Need(
    lambda book: book.table in ("open", "rearranged"),
    ("table",),
    "it is for a table of melds that everyone shares",
)
HANDS_ARE_OWN = Need(
    lambda book: book.table != "sides" and book.partners == "none",
    ("partners", "table"),
    "it is for players who each play alone",
)

PILE = Need(lambda book: book.table != "rearranged", ("table",), "there are no discards")
CARDS_ARE_TAKEN = Need(lambda book: book.pile != "whole-pile", ("pile",), "the pile is taken whole")
WHOLE_PILE = Need(lambda book: book.pile == "whole-pile", ("pile",), "the pile is not taken whole")
CARD_IS_OWED = Need(
    lambda book: (
        book.pile == "any-card"
        or book.meld_top_card
        or (book.swap_wilds != "never" and book.swapped_wild == "play")
        or book.take_before_opening == "to-open"
    ),
    ("pile", "meld-top-card", "swap-wilds"),
    "no card that is taken has to be played",
)
REFILLING = Need(
    lambda book: book.empty_stock != "ends", ("empty-stock",), "the stock is never refilled"
)
SWAPPING = Need(lambda book: book.swap_wilds != "never", ("swap-wilds",), "nobody swaps")
BUYING = Need(lambda book: book.has_buying, ("buys",), "nobody buys")

RUNS = Need(lambda book: book.runs != "none", ("runs",), "there are no runs", is_soft=True)
WILD_CARDS = Need(
    lambda book: book.jokers_per_pack or any(book.wild),
    ("jokers-per-pack", "wild"),
    "there are no wild cards",
    is_soft=True,
)
WILD_RANK = Need(lambda book: any(book.wild), ("wild",), "no rank is wild", is_soft=True)
JOKERS_IN_RUNS = Need(
    lambda book: (
        book.swap_wilds != "runs"
        or (book.jokers_per_pack and book.runs != "none" and book.wilds_in_runs)
    ),
    ("jokers-per-pack", "runs", "wilds-in-runs"),
    "no run ever has a joker",
    is_soft=True,
)
THREES = Need(lambda book: 3 in book.ranks, ("ranks",), "the pack has no threes")
RED_THREES = Need(
    lambda book: book.red_threes, ("red-threes", "red-three-penalty"), "no red three is laid out"
)
NO_PENALTY_THREES = Need(
    lambda book: not book.red_three_penalty, ("red-three-penalty",), "red threes stay in the hand"
)
SPECIAL_THREES = Need(
    lambda book: book.red_threes or book.red_three_penalty,
    ("red-threes",),
    "red threes are plain cards",
)
WILD_MELDS = Need(lambda book: book.wild_canasta, ("wild-canasta",), "wild cards alone are no meld")
SPECIAL_CANASTAS = Need(
    lambda book: book.special_canastas, ("special-canastas",), "no rank is special"
)
GOING_OUT_CONCEALED = Need(
    lambda book: book.going_out_concealed, ("going-out-concealed",), "nobody goes out concealed"
)
THAWING = Need(
    lambda book: not book.always_frozen, ("always-frozen",), "every take needs a natural pair"
)
LOW_ACES = Need(
    lambda book: book.aces != "high" and book.black_threes == "plain",
    ("aces", "black-threes"),
    "no run starts with an ace",
    is_soft=True,
)
GROWING = Need(
    lambda book: book.full_canasta != "closes", ("full-canasta",), "a full meld takes no more cards"
)
FEET = Need(lambda book: book.foot, ("foot",), "nobody is dealt a foot")
PARTNERS = Need(
    lambda book: book.partners != "none", ("partners",), "everyone plays alone", is_soft=True
)

OPENING = Need(lambda book: book.has_opening, ("opening",), "first melds need no points")
CONTRACTS = Need(lambda book: book.contracts, ("contracts",), "there are no contracts")
GOING_DOWN = Need(
    lambda book: book.must_go_down,
    ("opening", "contracts", "meld-first"),
    "nobody has to go down first",
)
FREE_FIRST_MELDS = Need(
    lambda book: not (book.has_opening or book.contracts),
    ("opening", "contracts"),
    "the opening or the contract comes before any layoff as it is",
    is_soft=True,
)
ACES_ARE_PLACED = Need(
    lambda book: (
        book.scoring == "melds" or (book.has_opening and book.opening_counts == "stood-for")
    ),
    ("scoring",),
    "cards are never counted by their place in a meld",
)

MELDS_SCORE = Need(lambda book: book.scoring == "melds", ("scoring",), "melds do not score")
PENALTIES = Need(lambda book: book.scoring == "penalty", ("scoring",), "points are not penalties")
ALL_SCORE = Need(
    lambda book: book.scoring != "winner", ("scoring",), "only a winner scores", is_soft=True
)
DROPS = Need(lambda book: book.drops, ("drops",), "nobody drops")
PURE_SEQUENCES = Need(
    lambda book: book.pure_sequences, ("pure-sequences",), "no sequence has to be pure"
)
TARGET = Need(lambda book: book.target, ("target", "hands"), "the game has no target")
KNOCK_OUT = Need(
    lambda book: book.knock_out and book.seats > 2,
    ("knock-out",),
    "nobody is put out while the game goes on",
    is_soft=True,
)
NO_END = Need(
    lambda book: not (book.target or book.hands or book.contracts),
    ("target", "hands", "contracts"),
    "a target, a number of hands or the last contract ends the game",
)
