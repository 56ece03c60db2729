"""The rows of one game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import UNSET, Struct

from rummy.cards import BY_NAME, HIDDEN, by_rank, format_cards
from rummy.coaching.decisions import Grader
from rummy.display.scenes import describe
from rummy.errors import blame
from rummy.model.abilities.analyst import Analyst
from rummy.model.bots import Coach
from rummy.model.events import Dealt, HandEnded, Rejoined, Stated
from rummy.model.table import Voice
from rummy.moves_table.columns import MoveRow
from rummy.play.match import Match
from rummy.records.history import history_of
from rummy.records.log import Entry
from rummy.records.record import Record


class _MoveFacts(Struct):
    """What the game's state says of one move. A move that a history only states has none of it.

    `cards` and `top_discard` are from before the move, and the counts from after it.
    """

    cards_held: int | None = None
    stock_size: int | None = None
    deadwood: int | None = None
    starts_a_turn: bool = True
    cards: str | None = None
    top_discard: str | None = None


def move_rows(record: Record, *, costs: bool = False) -> list[MoveRow]:
    """A row for each move of a game. With `costs`, its coach weighs each choice."""
    header = record.header
    rows = []
    results = [event for event in record.outline if isinstance(event, HandEnded)]
    variants = " ".join(variant.name for variant in header.variants)
    game_id = record.id
    weighed = _costs(record) if costs else {}
    # What a practice game copied is counted in the game that it came from.
    first = (0, 0) if header.fork is UNSET else (header.fork.hand, header.fork.move)
    scores = [0] * len(header.players)
    rejoinings = (event for event in record.outline if isinstance(event, Rejoined))
    played = zip_longest(history_of(record).hands, _facts_by_hand(record), results)
    for hand, (written, facts_of_moves, result) in enumerate(played, 1):
        if written.rejoin:
            scores = [sum(pair) for pair in zip(scores, next(rejoinings).points, strict=True)]
        moves = _with_turns(written.moves, facts_of_moves)
        for number, (turn, seat, move, facts) in enumerate(moves, 1):
            if (hand, number) < first:
                continue
            verb, card = _verb_and_card(move)
            row = MoveRow(
                game_id=game_id,
                hand=hand,
                move_number=number,
                turn=turn,
                seat=seat,
                player=header.names[seat - 1],
                move=move,
                verb=verb,
                card=card,
                cards_held=facts.cards_held,
                stock_size=facts.stock_size,
                deadwood=facts.deadwood,
                score=scores[seat - 1],
                other_score=max(scores[: seat - 1] + scores[seat:], default=0),
                outcome=result.outcome if result else None,
                points=result.points[seat - 1] if result else None,
                won=int(seat in result.winners) if result else None,
                cost=weighed.get((hand, number)),
                game=header.game.name,
                variants=variants,
                cards=facts.cards if result else None,
                top_discard=facts.top_discard if result else None,
            )
            rows.append(row)
        if result:
            scores = [score + points for score, points in zip(scores, result.points, strict=True)]
    return rows


def _with_turns(
    moves: list[str], facts_of_moves: list[_MoveFacts]
) -> Iterator[tuple[int, int, str, _MoveFacts]]:
    turns = Counter[int]()
    on_turn = 0
    for text, facts in zip_longest(moves, facts_of_moves):
        who, _, move = text.partition(" ")
        seat = int(who[1:])
        facts = facts or _MoveFacts()
        turn = turns[seat] if seat == on_turn else turns[seat] + 1
        if facts.starts_a_turn:
            turns[seat] = turn
            on_turn = seat
        yield turn, seat, move, facts


def _facts_by_hand(record: Record) -> list[list[_MoveFacts]]:
    """For each hand, one for each of its moves."""
    match = Match(record.game)
    hands: list[list[_MoveFacts]] = []
    unseen: tuple[int, ...] = ()
    with blame(match.culprit):
        for step in _steps(record):
            first = step[0]
            if isinstance(first.event, Dealt):
                hands.append([])
                unseen = first.event.unseen_seats
            if first.move and match.turn:
                hands[-1].append(_make_move(match, match.turn, step, unseen))
            else:
                _restore(match, step)
    return hands


def _make_move(match: Match, seat: int, step: list[Entry], unseen: Sequence[int]) -> _MoveFacts:
    """Fold a move into the match, and note the state before and after it."""
    analyst = Analyst.of(match.game)
    size_before, _ = analyst.size_and_deadwood(match.state, seat)
    cards, top_discard = _before_the_move(match, seat, unseen)
    is_aside = match.claimants or match.automatic_move
    _restore(match, step)
    size, deadwood = analyst.size_and_deadwood(match.state, seat)
    return _MoveFacts(
        cards_held=size,
        stock_size=len(match.game.places(match.state).stock),
        deadwood=None if seat in unseen else deadwood,
        starts_a_turn=size != size_before and not is_aside,
        cards=cards,
        top_discard=top_discard,
    )


def _restore(match: Match, step: list[Entry]) -> None:
    for entry in step:
        match.restore(entry.event, entry.move is not None)


def _before_the_move(
    match: Match, seat: int, unseen: Sequence[int]
) -> tuple[str | None, str | None]:
    """The cards that the seat chose from, unless they were not seen, and the top discard."""
    held = match.game.places(match.state).hands[seat - 1]
    table = describe(match.game, match.state, None, Voice([""] * match.game.rules.seats))
    pile = [card for zone in table.zones if zone.kind in ("pile", "spread") for card in zone.cards]
    top = str(pile[-1]) if pile and pile[-1] != HIDDEN else None
    return None if seat in unseen else format_cards(by_rank(held)), top


def _steps(record: Record) -> list[list[Entry]]:
    """Each deal, move and stated result, with the events that follow from it."""
    steps: list[list[Entry]] = []
    for entry in record.entries[1:]:
        if entry.move or isinstance(entry.event, Dealt | Stated) or not steps:
            steps.append([])
        steps[-1].append(entry)
    return steps


def _verb_and_card(move: str) -> tuple[str, str | None]:
    verb, *rest = move.replace(",", " ").split()
    is_card = [word in BY_NAME for word in rest[:2]]
    return verb, rest[0] if is_card in ([True], [True, False]) else None


def _costs(record: Record) -> dict[tuple[int, int], float | None]:
    grader = Grader(record, None)
    seats = range(1, len(record.header.players) + 1) if isinstance(grader.bot, Coach) else ()
    return {(each.hand, each.move): each.cost for seat in seats for each in grader.decisions(seat)}
