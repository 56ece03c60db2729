"""The options for how a hand ends, how it is scored, and who wins the game."""

from dataclasses import dataclass

from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.rule import choice, number, switch

_POINTS = (0, 1000)
_DROPPING = needs.PILE, needs.HANDS_ARE_OWN, needs.PENALTIES


@dataclass(frozen=True)
class TheEnding:
    """The ways out of a hand."""

    subject = "The end of a hand"

    final_discard: bool = switch(
        False,
        "Going out needs no discard.",
        "A player must keep a card, and go out by discarding it.",
        needs.PILE,
        needs.MELDS_ARE_LAID,
    )
    last_turn: bool = switch(
        False,
        "The hand ends as soon as someone goes out.",
        "When someone goes out, each of the others has one more turn.",
        needs.PILE,
    )
    sequences: int = number(
        0,
        "To declare (go out), a player needs at least {} runs.",
        (0, 4),
        needs.CONCEALED,
        needs.RUNS._replace(is_soft=False),
        zero="A declaration needs no run.",
    )
    pure_sequences: int = number(
        0,
        "To declare (go out), a player needs at least {} pure runs. "
        "In a pure run, no card stands for another.",
        (0, 4),
        needs.CONCEALED,
        needs.RUNS._replace(is_soft=False),
        zero="A declaration needs no pure run.",
    )
    wrong_show: int = number(
        0,
        "A wrong declaration costs {}, and the others play on.",
        _POINTS,
        needs.CONCEALED,
        *_DROPPING,
        zero="A wrong declaration is refused.",
    )
    drops: bool = switch(
        False,
        "Everyone plays each hand out.",
        "In place of a draw, a player may drop out of the hand.",
        *_DROPPING,
    )
    first_drop: int = number(
        20, "A drop before one's first turn costs {}.", _POINTS, *_DROPPING, needs.DROPS
    )
    middle_drop: int = number(40, "A later drop costs {}.", _POINTS, *_DROPPING, needs.DROPS)
    unfinished: str = choice(
        {
            "counted": "A hand in which nobody goes out is scored as it stands.",
            "dead": "A hand in which nobody goes out is dead, and no cards are counted.",
        },
        needs.ALL_SCORE,
    )


@dataclass(frozen=True)
class TheScore:
    """What a hand is worth, and to whom."""

    subject = "Scoring"

    scoring: str = choice(
        {
            "winner": "Whoever goes out scores the cards that the others hold.",
            "penalty": "The cards left in a hand count against it, and low scores are good.",
            "melds": "Everyone scores the cards that they have played, less those that they hold.",
            "transfer": "Each loser pays the winner the difference between their two hands.",
        }
    )
    rummy_doubles: bool = switch(
        False,
        "Going out in one turn does not double the score.",
        "Going out in one turn, with nothing laid before, scores double.",
        needs.MELDS_ARE_LAID,
    )
    rummy_points: int = number(
        0,
        "Going out in one turn, with nothing laid before, earns a bonus of {}.",
        (0, 10_000),
        needs.MELDS_HAVE_NUMBERS,
        zero="There is no bonus for going out in one turn.",
    )
    going_out_points: int = number(
        0, "Going out earns {}.", (0, 10_000), zero="There is no bonus for going out."
    )
    most_points: int = number(
        0,
        "The cards in a hand count {} at most.",
        _POINTS,
        needs.PENALTIES,
        zero="There is no limit to what a hand counts.",
    )
    no_pure_sequence: int = number(
        0,
        "A hand without its pure run counts {}, whatever its cards.",
        _POINTS,
        needs.CONCEALED,
        needs.PURE_SEQUENCES,
        zero="In a hand without its pure run, every card counts.",
    )
    deal_show: str = choice(
        {
            "full": "A loser who has had no turn pays in full.",
            "half": "A loser who has had no turn pays half.",
        },
        needs.PILE,
        needs.PENALTIES,
    )


@dataclass(frozen=True)
class TheGame:
    """How long a game lasts."""

    subject = "Winning the game"

    target: int = number(
        100, "The game is played to {} points.", (0, 100_000), zero="The game has no target."
    )
    hands: int = number(
        0,
        "A game is {} hands.",
        (0, 100),
        zero="The game lasts as many hands as there are players, "
        "unless a target or a list of contracts sets its length.",
    )
    knock_out: bool = switch(
        False,
        "The game ends once anyone reaches the target.",
        "A player who reaches the target is out, and the last one in wins.",
        needs.PENALTIES,
        needs.TARGET,
    )
    rejoin: int = number(
        0,
        "A player who is out may come back if nobody still playing has more than {} points. "
        "They come back with one point more than the highest of those players.",
        (0, 100_000),
        needs.KNOCK_OUT,
        zero="A player who is out stays out.",
    )
    endless: bool = switch(
        False, "The game has an end.", "The game never ends, and its score runs on.", needs.NO_END
    )
    ties: str = choice(
        {
            "play-on": "If players tie for the win, play goes on.",
            "share": "Those who tie share the win.",
        }
    )
