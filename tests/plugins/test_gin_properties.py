"""Random options and random legal play. The conformance kit holds the checks on each position."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy import PACK, IllegalMoveError
from rummy.testing import check_conformance
from rummy_plugins.gin import BigGin, Discard, Draw, Gin, Knock, Pass, Take
from tests.support import new_match


def values_of(option):
    if isinstance(option.says, str):
        # With a target of 0 the game is meant never to end.
        least = 1 if option.name == "target" else option.limits[0]
        return st.integers(least, min(option.limits[1], 60))
    return st.sampled_from(list(option.says))


options = st.fixed_dictionaries({option.name: values_of(option) for option in Gin.options})
seeds = st.integers(0, 2**32)
EVERY_MOVE = [Pass(), Take(), Draw(), BigGin(), *map(Discard, PACK), *map(Knock, PACK)]


@pytest.mark.slow
@settings(max_examples=25)
@given(options, seeds)
def test_any_options_conform(rules, seed):
    check_conformance("gin", rules=rules, seed=seed, bots=["normal", "simple"], games=1)


@pytest.mark.slow
@settings(max_examples=25)
@given(options, seeds, st.sampled_from(["random", "normal"]))
def test_exactly_the_offered_moves_are_legal_and_a_refusal_changes_nothing(rules, seed, bot):
    match, bots = new_match([bot, "random"], seed=seed, rules=rules)
    match.deal()
    while match.turn:
        before = match.state, list(match.events), list(match.journal.lines), match.turn
        offered = match.game.moves(match.view(match.turn))
        for move in EVERY_MOVE:
            if move in offered:
                assert match.next_move(match.turn, move).events
                continue
            try:
                match.play(move)
            except IllegalMoveError:
                continue
            raise AssertionError(f"{move} was not offered, but was played")
        assert (match.state, match.events, match.journal.lines, match.turn) == before
        match.play_bot(bots[match.turn])
