"""Oklahoma gin, in which each deal has its own knock limit."""

from msgspec.structs import replace

from rummy import Option, Variant, hookimpl
from rummy_plugins.gin import Deal, Opening, Showdown

WILD_LIMIT = 10


class Oklahoma(Variant):
    """The upcard sets the knock limit, and a spade may double the score."""

    name = "oklahoma"
    game = "gin"
    version = "1"
    summary = "The first upcard's value is the knock limit for the whole hand."
    replaces = ("knock-limit",)
    options = (
        Option(
            "ace-upcard",
            "gin-only",
            {
                "gin-only": "When an ace is turned up, a player must have gin to knock.",
                "one": "When an ace is turned up, the knock limit is 1.",
            },
        ),
        Option(
            "spades-double",
            False,
            {
                False: "The upcard's suit does not change the score.",
                True: "A spade upcard doubles the hand's score, but not its box.",
            },
        ),
    )

    @hookimpl(trylast=True)
    def opening(self, opening: Opening) -> Opening:
        """Where no card is turned up, the first one thrown does the upcard's work."""
        return replace(opening, throw_is_upcard=opening.start == "discard" and not opening.upcards)

    @hookimpl(tryfirst=True)
    def knock_limit(self, deal: Deal) -> int:
        """The upcard's value. An ace and a wild card have limits of their own."""
        if deal.wild:
            return WILD_LIMIT
        if deal.upcard and deal.upcard.rank == 1:
            return 1 if self.rules["ace-upcard"] == "one" else 0
        return deal.upcard_value

    @hookimpl
    def deal_facts(self, facts: tuple[str, ...], deal: Deal) -> tuple[str, ...]:
        """Tell the players when the hand scores double."""
        return (*facts, "Spade upcard: scores double") if self._is_doubled(deal) else facts

    @hookimpl
    def hand_score(self, points: int, showdown: Showdown) -> int:
        """Twice the points under a spade upcard, if the table plays `spades-double`."""
        return 2 * points if self._is_doubled(showdown.deal) else points

    def _is_doubled(self, deal: Deal) -> bool:
        return bool(self.rules["spades-double"] and deal.upcard and deal.upcard.suit == "s")
