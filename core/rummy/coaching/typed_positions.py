"""The analysis of a position that is typed in."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rummy.auditing.written_moves import dealt_by
from rummy.cards import parse_card, parse_cards, parse_melds
from rummy.coaching.analysis import Analysis, Track, analysis_of
from rummy.coaching.choices import Choice, HandSoFar
from rummy.coaching.hints import strongest_bot
from rummy.errors import SetupError, blame
from rummy.model.abilities.analyst import Analyst
from rummy.model.events import Dealt
from rummy.model.game_file import GameRef
from rummy.model.positions import Position
from rummy.model.table import Voice
from rummy.play.match import Match
from rummy.plugins.registry import installed
from rummy.records.recorded_moves import MAX_MOVE_LENGTH


def analyse_cards(
    cards: str,
    *,
    pile: str = "",
    taken: str = "",
    score: Sequence[int] = (0, 0),
    melds: str = "",
    their_melds: str = "",
    cut: str = "",
    hand: int = 1,
    drawn: bool | None = None,
    game: GameRef = "gin",
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    seats: int | None = None,
    rollouts: int = 0,
    top: int | None = None,
    track: Track = iter,
) -> Analysis:
    """As `analyse`, for a hand typed in. A card too many is the one drawn, and comes last.

    `pile` ends with its top card, the opponent holds those `taken`, and one's own `score` is first.
    Outside gin there may be `melds` on the table, a card `cut`, and the number of the `hand`.
    `drawn` says whether the turn has had its draw, where the count of the cards does not.
    """
    if max(map(len, (cards, pile, taken, melds, their_melds, cut))) > MAX_MOVE_LENGTH:
        raise SetupError(f"cards may be given in {MAX_MOVE_LENGTH} characters at most")
    plain = Position(parse_cards(cards), parse_cards(pile), parse_cards(taken), tuple(score))
    position = replace(
        plain,
        melds=parse_melds(melds),
        their_melds=parse_melds(their_melds),
        cut=parse_card(cut.strip()) if cut else None,
        number=hand,
        has_drawn=drawn,
    )
    match = Match(installed().new_game(game, variants, rules, seats))
    with blame(match.culprit):
        state = Analyst.of(match.game).set_up_position(position)
    if state is not None:
        hand_so_far = HandSoFar(match.branch(), Dealt(0, (), (), ()))
        match.stand_at(state)
    elif position == plain:
        hand_so_far = _reached(match, position)
    else:
        raise SetupError(
            f"a position of {match.game.name} has only a hand, a pile, the cards taken and a score"
        )
    bot = strongest_bot(match.game, installed(), or_any=True)
    others = [f"p{seat}" for seat in range(2, match.game.rules.seats + 1)]
    voice = Voice(["You", *(others if len(others) > 1 else ["Opponent"])])
    return analysis_of(Choice(match, hand_so_far), bot, rollouts, top, voice, track)


def _reached(match: Match, position: Position) -> HandSoFar:
    """Deal, and make the moves that the game says lead to a position."""
    with blame(match.culprit):
        match.state, deck, lot, moves = Analyst.of(match.game).route_to_position(
            position.cards, position.pile, position.taken, position.score
        )
    deal = match.next_deal(deck, lot)
    hand_so_far = HandSoFar(match.branch(), dealt_by(deal))
    match.apply(deal)
    for each in moves:
        step = match.next_move(match.turn or 0, each)
        hand_so_far.moves.append(match.game.parse_move(match.game.notate(each, step.events)))
        match.apply(step)
    return hand_so_far
