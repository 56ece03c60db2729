"""Who wins a game that some players have left."""

from collections.abc import Collection
from typing import Any

from rummy.model.events import GameEnded, HandEnded
from rummy.model.game import Game


def best_placed(game: Game[Any, Any], totals: tuple[int, ...], but: Collection[int]) -> GameEnded:
    """The end of a game, won by whoever leads of the seats other than `but`."""
    seats = range(1, game.rules.seats + 1)
    standing = HandEnded("", totals, ())
    leads = {seat: game.lead(standing, seat) for seat in seats if seat not in but}
    winners = [seat for seat, lead in leads.items() if lead == max(leads.values())]
    return GameEnded(totals, tuple(winners))


def not_won_by(game: Game[Any, Any], ending: GameEnded, resigned: Collection[int]) -> GameEnded:
    """A bot that plays on for someone who has resigned cannot win them the game."""
    others = tuple(seat for seat in ending.winners if seat not in resigned)
    if others or not ending.winners:
        return GameEnded(ending.totals, others)
    return best_placed(game, ending.totals, but=resigned)
