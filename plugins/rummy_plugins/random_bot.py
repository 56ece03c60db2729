"""The one bot that can play any game."""

from rummy import Bot, Move, Turn, hookimpl


class RandomBot(Bot):
    name = "random"
    version = "1"
    summary = "Baseline: plays any legal move."

    def choose(self, turn: Turn) -> Move:
        return turn.random.choice(turn.moves())


@hookimpl
def register_bots() -> list[type[Bot]]:
    return [RandomBot]
