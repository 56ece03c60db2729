"""Gin's strongest bot, which is also its coach. docs/playing/expert.md describes it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rummy import Bot, Card, Coach, HandEnded, Move, Turn, Voice, hookimpl
from rummy_plugins.gin import Gin, cards_of
from rummy_plugins.gin.expert.habits import HABITS

if TYPE_CHECKING:
    from rummy_plugins.gin.expert.judgement import Judgement

__all__: list[str] = []


class Expert(Coach):
    name = "expert"
    game = "gin"
    version = "3"
    summary = "Reads its opponent and weighs every move with nets trained on millions of hands."
    noise = 2.0
    scale = (("easy", 1.8, 1000), ("normal", 0.8, 1400), ("hard", 0.5, 1500), ("expert", 0, 1650))
    habits = HABITS

    @classmethod
    def cannot_play(cls, game: Gin) -> str:
        return f"it was not trained for {game.departure}" if game.departure else ""

    def choose(self, turn: Turn) -> Move:
        return _judgement(turn).best()

    def cost(self, turn: Turn, move: Move) -> float:
        return _judgement(turn).cost(move)

    def chance_of_winning(self, turn: Turn) -> float | None:
        return _judgement(turn).chance_of_winning()

    def reason(self, turn: Turn, voice: Voice, instead_of: Move | None = None) -> str:
        from rummy_plugins.gin.expert.reasons.wording import reason

        return reason(_judgement(turn), voice, instead_of)

    def kind_of_mistake(self, turn: Turn, move: Move) -> str:
        from rummy_plugins.gin.expert.reasons.wording import kind_of_mistake

        return kind_of_mistake(_judgement(turn), move)

    def opponents_cards(self, turn: Turn) -> Mapping[Card, float]:
        from rummy_plugins.gin.expert.imagining import chances_of_holding

        if turn.view.board.knock:
            return {}
        judgement = _judgement(turn)
        unseen = {Card(card): chance for card, chance in chances_of_holding(judgement).items()}
        return unseen | dict.fromkeys(cards_of(judgement.observation.theirs), 1.0)

    def rollouts(
        self, turn: Turn, moves: Sequence[Move], count: int, seed: int
    ) -> Sequence[Sequence[tuple[float, HandEnded]]] | None:
        from rummy_plugins.gin.expert.rollouts import rollouts, valued

        return None if turn.view.board.knock else valued(turn, rollouts(turn, moves, count, seed))


def _judgement(turn: Turn) -> "Judgement":
    # Imported here, so that only those who use the expert wait for NumPy.
    from rummy_plugins.gin.expert.judgement import Judgement

    return Judgement(turn)


@hookimpl
def register_bots() -> list[type[Bot]]:
    return [Expert]
