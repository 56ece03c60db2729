"""The one bot that can play any game."""

from rummy import Bot, Move, Turn, hookimpl


class RandomBot(Bot):
    """Gives every legal move the same chance, as a baseline for other bots."""

    name = "random"
    version = "1"
    summary = "Baseline: plays any legal move."

    def choose(self, turn: Turn) -> Move:
        """A move drawn with the turn's own generator, so that an audit can repeat it."""
        return turn.random.choice(turn.moves())


@hookimpl
def register_bots() -> list[type[Bot]]:
    """The random bot, which belongs to no one game."""
    return [RandomBot]
