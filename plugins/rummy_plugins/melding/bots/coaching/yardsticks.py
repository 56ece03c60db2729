"""What a cost is measured against in one game: the coach's noise, and the levels' own losses."""

from functools import lru_cache
from statistics import fmean

from rummy import Move, Random, Turn
from rummy_plugins.melding.bots.coaching.assessment import Assessment
from rummy_plugins.melding.bots.coaching.playing_out import TrialHand
from rummy_plugins.melding.bots.knowledge import rulebook_of
from rummy_plugins.melding.bots.player import chosen_by, judge_of
from rummy_plugins.melding.bots.skill import EASY, HARD, NORMAL
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.sampling import shuffled

# The coach's noise, as a share of an average card, and of a mixed canasta's bonus.
_OF_A_CARD, _OF_A_CANASTA = 0.35, 0.2
_DECISIONS_GRADED, _MOST_HANDS = 400, 40
# These are gin's, so that a rating means the same place among the levels in every game.
_LEVELS = (("easy", EASY, 1000), ("normal", NORMAL, 1400), ("hard", HARD, 1500))
_EXPERT = ("expert", 0.0, 1650)


def noise_in(game: MeldingGame) -> float:
    """The cost in points that is too small to trust, by what cards and bonuses count."""
    book = rulebook_of(game)
    noise = _OF_A_CARD * fmean(abs(game.value(card)) for card in game.pack)
    if book.table == "sides":
        noise = max(2 * noise, _OF_A_CANASTA * book.mixed_canasta)
    elif book.scoring == "melds":
        noise *= 2
    return float(max(1, round(noise)))


@lru_cache(maxsize=16)
def scale_in(game: MeldingGame) -> list[tuple[str, float, int]]:
    """Each level's name, average loss and rating, from the weakest up.

    Each level answers the same positions. One that does no worse than the next is left out.
    """
    losses = _losses(game)
    scale = [_EXPERT]
    for name, _, rating in reversed(_LEVELS):
        loss = round(fmean(losses[name] or [0]), 3)
        _, loss_of_the_next_level, _ = scale[0]
        if loss > loss_of_the_next_level:
            scale.insert(0, (name, loss, rating))
    return scale


def _losses(game: MeldingGame) -> dict[str, list[float]]:
    losses: dict[str, list[float]] = {name: [] for name, _, _ in _LEVELS}

    def graded(turn: Turn) -> Move:
        moves = {name: chosen_by(judge_of(turn, level)) for name, level, _ in _LEVELS}
        if len(turn.moves()) > 1:
            assessment = Assessment(turn)
            for name, move in moves.items():
                losses[name].append(assessment.cost(move))
        return moves["normal"]

    for number in range(_MOST_HANDS):
        if len(losses["normal"]) >= _DECISIONS_GRADED:
            break
        random = Random(b"yardstick", number, 0)
        start = game.start()
        hand = TrialHand(game, start, (), random)
        hand.add(game.deal(start, shuffled(game.pack, random), 1))
        hand.play_out(graded)
    return losses
