"""Gin's options."""

from rummy import Option

OPTIONS = (
    Option(
        "target",
        100,
        "The first to reach {} hand points wins the game.",
        (0, 1_000_000),
        zero="The game never ends, and its score runs on.",
    ),
    Option("knock-limit", 10, "A knock needs deadwood of {} or less.", (0, 10)),
    Option("gin-bonus", 25, "Gin scores {} plus the defender's deadwood."),
    Option("undercut-bonus", 25, "An undercut scores {} plus the difference in deadwood."),
    Option(
        "big-gin",
        True,
        {
            True: "A hand that melds completely after the draw may be laid down as big gin.",
            False: "There is no big gin.",
        },
    ),
    Option("big-gin-bonus", 31, "Big gin scores {} plus the defender's deadwood."),
    Option("box-bonus", 25, "At the end, everyone adds a box of {} for each hand they won."),
    Option("game-bonus", 100, "The winner of the game adds {}."),
    Option(
        "shutout",
        "none",
        {
            "none": "A shutout earns nothing extra.",
            "game-bonus": "If nobody else won a hand, the game bonus is doubled.",
            "hand-points": "If nobody else won a hand, the winner's hand points are doubled.",
            "total": "If nobody else won a hand, the winner's total is doubled.",
        },
    ),
    Option(
        "aces",
        "low",
        {
            "low": "Aces are low: A-2-3 is a run, and Q-K-A is not.",
            "high-low": "Aces are high or low: A-2-3 and Q-K-A are runs, and K-A-2 is not.",
            "wrap": "Runs go round the corner: A-2-3, Q-K-A and K-A-2 are all runs.",
        },
    ),
    Option("ace-value", 1, "An ace counts {}.", (1, 15)),
    Option(
        "next-dealer",
        "alternate",
        {
            "alternate": "The deal alternates.",
            "winner": "The winner of a hand deals the next.",
            "loser": "The loser of a hand deals the next.",
        },
    ),
    Option(
        "ties",
        "undercut",
        {
            "undercut": "Equal deadwood after a knock is an undercut.",
            "push": "Equal deadwood after a knock makes the hand dead.",
        },
    ),
    Option("hand-size", 10, "A hand has {} cards.", (7, 10)),
    Option(
        "opening",
        "upcard",
        {
            "upcard": "A card is turned up and offered to the non-dealer, then to the dealer.",
            "extra-card": "The non-dealer gets one more card, and starts by throwing one.",
        },
    ),
    Option(
        "fiftieth-card",
        False,
        {
            False: (
                "When a discard leaves two cards in the stock, the hand is dead and nobody may "
                "take that discard."
            ),
            True: (
                "When a discard leaves two cards in the stock, the other player may still take it, "
                "but only to knock."
            ),
        },
    ),
)
