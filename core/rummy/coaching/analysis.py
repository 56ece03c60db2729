"""Every move of one position, ranked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rummy.coaching.choices import Choice, choice_at
from rummy.coaching.hints import as_offered, strongest_bot
from rummy.coaching.rankings import RankedMove, Ranking, verdict_on_the_review
from rummy.coaching.rollouts import Rollouts, batches, ending_in_words, usual_rollouts
from rummy.display.scenes import describe
from rummy.errors import SetupError, blame
from rummy.model.bots import Bot, Coach, Turn
from rummy.model.move import Move
from rummy.model.table import Table, Voice
from rummy.records.record import Record

# Given the steps of a long job, it yields them, and may show the progress or stop early.
Track = Callable[[Sequence[Any]], Iterable[Any]]


class Analysis(Struct, frozen=True):
    """The `moves` of one position, the best first, as `analyse` ranks them.

    `opponents_cards` has the chance that an opponent holds each card, if the coach can tell. After
    rollouts, `verdict` says whether they bear out the review of the move that was played, and
    `endings` has the words for each key of the moves' `rates`.
    """

    hand: int
    move: int
    seat: int
    coach: str
    rollouts: int
    moves: list[RankedMove]
    chance_of_winning: float | None
    opponents_cards: dict[str, float]
    table: Table
    verdict: str = ""
    endings: dict[str, str] = {}


def analyse(
    record: Record,
    *,
    hand: int | None = None,
    move: int | None = None,
    rollouts: int = 0,
    top: int | None = None,
    voice: Voice | None = None,
    track: Track = iter,
) -> Analysis:
    """Rank the moves at one point, from what that seat knew. By default it is the move now due.

    `rollouts` plays each out that often, and `top` keeps only that many.
    """
    choice = choice_at(record, hand, move)
    bot = strongest_bot(record.game, record.registry, or_any=True)
    return analysis_of(choice, bot, rollouts, top, voice or Voice(record.header.names), track)


def analysis_of(
    choice: Choice, bot: Bot, rollouts: int, top: int | None, voice: Voice, track: Track
) -> Analysis:
    """Rank the moves at a choice. A bot that is no coach can do so only by rollouts."""
    if top is not None and top < 1:
        raise SetupError(f"top must be 1 or more, not {top}")
    match = choice.match
    turn = choice.match.question()
    moves, played = _candidates(choice, bot)
    ranked = [RankedMove(str(each), 0.0, None, "", each is played) for each in moves]
    table = describe(match.game, match.state, choice.seat, voice)
    found = Analysis(
        hand=choice.place.hand,
        move=choice.place.move,
        seat=choice.seat,
        coach=bot.name,
        rollouts=0,
        moves=[],
        chance_of_winning=None,
        opponents_cards={},
        table=table,
    )
    noise = None
    if isinstance(bot, Coach):
        with blame(f"the bot {bot.title!r}"):
            noise = bot.noise_in(match.game)
            chance = bot.chance_of_winning(turn)
            ranked = list(_as_coached(bot, turn, voice, list(zip(moves, ranked, strict=True))))
            cards = {str(c): round(p, 3) for c, p in sorted(bot.opponents_cards(turn).items())}
        if chance is not None:
            chance = round(chance, 3)
        found = replace(found, chance_of_winning=chance, opponents_cards=cards)
    else:
        rollouts = rollouts or usual_rollouts(bot)
    order = sorted(range(len(moves)), key=lambda at: ranked[at].cost)
    if top is not None:
        order = [at for place, at in enumerate(order) if place < top or ranked[at].played]
    found = replace(found, moves=[ranked[at] for at in order])
    if not rollouts:
        return found
    trial = Rollouts(choice, bot, [moves[at] for at in order])
    for deals in track(batches(bot, rollouts)):
        trial.play(deals)
    return _with_rollouts(found, trial, noise)


def _as_coached(
    coach: Coach, turn: Turn, voice: Voice, moves: list[tuple[Move, RankedMove]]
) -> Iterator[RankedMove]:
    (_, own), *others = moves
    noise = coach.noise_in(turn.game)
    yield replace(own, reason=coach.reason(turn, voice))
    for move, entry in others:
        cost = round(coach.cost(turn, move), 2)
        reason = coach.reason(turn, voice, move)
        yield replace(entry, cost=cost, reason=reason, about_equal=cost <= noise)


def _candidates(choice: Choice, bot: Bot) -> tuple[list[Move], Move | None]:
    """The moves that differ in effect, with the bot's own first; and which of them was played."""
    match = choice.match
    own = match.automatic_move or as_offered(match, match.ask(bot))
    offered = [each for each in match.question().moves() if not match.game.is_draft(each)]
    if choice.played:
        offered.append(choice.played)
    moves = []
    effects = []
    for move in (own, *offered):
        if (effect := match.effect_of(move)) not in effects:
            moves.append(move)
            effects.append(effect)
    if not choice.played:
        return moves, None
    return moves, moves[effects.index(match.effect_of(choice.played))]


def _with_rollouts(found: Analysis, trial: Rollouts, noise: float | None) -> Analysis:
    moves = Ranking(found.moves, trial, noise).moves()
    verdict = ""
    played = [each for each in (*found.moves, *moves) if each.played]
    if played and noise is not None:
        before, after = played
        verdict = verdict_on_the_review(before, after, noise)
    ways = sorted({way for each in moves for way in each.rates}, reverse=True)
    endings = {way: ending_in_words(way) for way in ways}
    return replace(found, rollouts=trial.count, moves=moves, verdict=verdict, endings=endings)
