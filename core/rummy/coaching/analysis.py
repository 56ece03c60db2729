"""Every move of one position, ranked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rummy.auditing.written_moves import dealt_by
from rummy.cards import parse_cards
from rummy.coaching.choices import Choice, Way, choice_at
from rummy.coaching.hints import as_offered, strongest_bot
from rummy.coaching.rollouts import Rollouts, batches, interval, usual_rollouts
from rummy.display.scenes import describe
from rummy.errors import SetupError, blame
from rummy.model.bots import Bot, Coach
from rummy.model.game import Move
from rummy.model.game_file import GameRef
from rummy.model.table import Table, Voice
from rummy.play.match import Match
from rummy.plugins.registry import installed
from rummy.records.record import Record
from rummy.records.recorded_moves import MAX_MOVE_LENGTH

# Given the steps of a long job, it yields them, and may show the progress or stop early.
Track = Callable[[Sequence[Any]], Iterable[Any]]


class RankedMove(Struct, frozen=True):
    """`reason` says why the first move is best, or why it beats this one.

    After rollouts, `interval` is that of the `cost`, `points` the hand's mean lead, and `rates` how
    often it ended each way.
    """

    move: str
    cost: float
    interval: tuple[float, float] | None
    reason: str
    played: bool = False
    points: float | None = None
    rates: dict[str, float] = {}


class Analysis(Struct, frozen=True):
    """`opponents_cards` has the chance that an opponent holds each card, if the coach can tell."""

    hand: int
    move: int
    seat: int
    coach: str
    rollouts: int
    moves: list[RankedMove]
    chance_of_winning: float | None
    opponents_cards: dict[str, float]
    table: Table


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
    return _analysis(choice, bot, rollouts, top, voice or Voice(record.header.names), track)


def analyse_cards(
    cards: str,
    *,
    pile: str = "",
    taken: str = "",
    score: Sequence[int] = (0, 0),
    game: GameRef = "gin",
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    rollouts: int = 0,
    top: int | None = None,
    track: Track = iter,
) -> Analysis:
    """As `analyse`, for a hand typed in. A card too many is the one drawn, and comes last.

    `pile` ends with its top card, the opponent holds those `taken`, and one's own `score` is first.
    """
    if max(map(len, (cards, pile, taken))) > MAX_MOVE_LENGTH:
        raise SetupError(f"cards may be given in {MAX_MOVE_LENGTH} characters at most")
    match = Match(installed().new_game(game, variants, rules))
    held, thrown, known = map(parse_cards, (cards, pile, taken))
    with blame(match.culprit):
        match.state, deck, lot, moves = match.game.reach(held, thrown, known, score)
    deal = match.next_deal(deck, lot)
    way = Way(match.branch(), dealt_by(deal))
    match.apply(deal)
    for each in moves:
        step = match.next_move(match.turn or 0, each)
        way.moves.append(match.game.parse_move(match.game.notate(each, step.events)))
        match.apply(step)
    bot, voice = strongest_bot(match.game, installed(), or_any=True), Voice(["You", "Opponent"])
    return _analysis(Choice(match, way), bot, rollouts, top, voice, track)


def _analysis(
    choice: Choice, bot: Bot, rollouts: int, top: int | None, voice: Voice, track: Track
) -> Analysis:
    if top is not None and top < 1:
        raise SetupError(f"top must be 1 or more, not {top}")
    match, turn = choice.match, choice.match.question()
    moves, played = _candidates(choice, bot)
    ranked = [RankedMove(str(each), 0.0, None, "", each is played) for each in moves]
    chance, cards = None, {}
    if isinstance(bot, Coach):
        with blame(f"the bot {bot.title!r}"):
            ranked[0] = replace(ranked[0], reason=bot.reason(turn, voice))
            for at, each in list(enumerate(moves))[1:]:
                cost, reason = round(bot.cost(turn, each), 2), bot.reason(turn, voice, each)
                ranked[at] = replace(ranked[at], cost=cost, reason=reason)
            chance = bot.chance_of_winning(turn)
            cards = {str(c): round(p, 3) for c, p in sorted(bot.opponents_cards(turn).items())}
    else:
        rollouts = rollouts or usual_rollouts(bot)
    order = sorted(range(len(moves)), key=lambda at: ranked[at].cost)
    order = [
        at for place, at in enumerate(order) if place < (top or len(order)) or ranked[at].played
    ]
    ranked = [ranked[at] for at in order]
    if rollouts:
        trial = Rollouts(choice, bot, [moves[at] for at in order])
        for deals in track(batches(bot, rollouts)):
            trial.play(deals)
        ranked, rollouts = _by_rollouts(ranked, trial), trial.count
    table = describe(match.game, match.state, choice.seat, voice)
    chance = chance and round(chance, 3)
    return Analysis(*choice.place, choice.seat, bot.name, rollouts, ranked, chance, cards, table)


def _candidates(choice: Choice, bot: Bot) -> tuple[list[Move], Move | None]:
    """The moves that differ in effect, with the bot's own first; and which of them was played."""
    match = choice.match
    own = match.automatic_move or as_offered(match, match.ask(bot))
    offered = [each for each in match.question().moves() if not match.game.is_draft(each)]
    moves, effects = [], []
    for move in (own, *offered, *filter(None, [choice.played])):
        if (effect := match.effect(move)) not in effects:
            moves.append(move)
            effects.append(effect)
    return moves, choice.played and moves[effects.index(match.effect(choice.played))]


def _by_rollouts(ranked: list[RankedMove], trial: Rollouts) -> list[RankedMove]:
    best, *rest = order = sorted(range(len(ranked)), key=lambda at: -trial.worth(at))

    def reason(at: int) -> str:
        if best == 0 and ranked[at].reason:
            return ranked[at].reason
        return trial.reason(best, rest[0] if at == best else at) if rest else "it is the only move"

    return [
        replace(
            ranked[at],
            cost=round(trial.cost(at, best)[0], 2),
            interval=interval(*trial.cost(at, best)),
            reason=reason(at),
            points=round(trial.points(at), 2),
            rates=trial.rates(at),
        )
        for at in order
    ]
