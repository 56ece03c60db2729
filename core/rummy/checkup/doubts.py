"""What can be said against a table before anyone moves."""

from typing import Any

from rummy.errors import SetupError, blame
from rummy.model import chance
from rummy.model.abilities.checker import Checker, Doubt
from rummy.model.game import Game
from rummy.model.table import Voice
from rummy.play.match import Match
from rummy.text import counted


def doubts_about(game: Game[Any, Any]) -> list[Doubt]:
    """The game's own doubts, or if it has none, any that a first deal raises."""
    match = Match(game, chance.new_secret(0))
    try:
        with blame(match.culprit):
            if own := list(Checker.of(game).doubts()):
                return own
            match.deal()
            return _about_the_stock(match)
    except SetupError as error:
        return [Doubt(str(error), is_certain=True)]


def _about_the_stock(match: Match) -> list[Doubt]:
    game = match.game
    places = game.places(match.state)
    stock = len(places.stock)
    players = len([hand for hand in places.hands if hand])
    if stock >= players:
        return []
    voice = Voice([f"p{seat}" for seat in range(1, game.rules.seats + 1)])
    if all(zone.kind != "stock" for zone in game.describe(match.view(None), voice).zones):
        return []
    return [Doubt(f"the deal leaves a stock of {counted(stock, 'card')}, less than one each")]
