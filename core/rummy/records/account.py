"""A saved game told move by move."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from rummy.cards import HIDDEN, by_rank
from rummy.display.narration import narrate
from rummy.display.rulebook import house_rules
from rummy.display.scenes import score_sheet
from rummy.errors import blame
from rummy.model.events import Dealt, Revealed
from rummy.model.notes import in_words
from rummy.model.table import Voice
from rummy.play.match import Match
from rummy.records.game_log import GameLog
from rummy.records.redactor import Redactor
from rummy.text import sentence


def heading(record: GameLog) -> Iterator[str]:
    """Sentences that give a game's id, its players and any house rules."""
    header = record.header
    players = ", ".join(f"p{number} {name}" for number, name in enumerate(header.names, 1))
    yield f"Game {record.id}: {header.title}. Players: {players}."
    if (fork := header.fork) is not UNSET:
        yield f"Practice, from game {fork.game} at hand {fork.hand}, move {fork.move}."
    if changed := house_rules(record.game):
        yield f"House rules: {', '.join(changed)}."
    rules = record.game.rules
    yield from (sentence(each) for variant in rules.variants for each in rules.overrides(variant))


def account(record: GameLog, seat: int | None, hand: int | None, reveal: bool) -> Iterator[str]:
    """The lines of `Record.as_text`, which explains the arguments."""
    header, game = record.header, record.game
    voice = Voice(header.names)
    yield from heading(record)
    yield from (sentence(remark) for remark in in_words(record.notes, header.names))
    if record.hands and record.is_a_sheet and hand is None:
        yield from _sheet(record.restore(), voice)
        return
    open_lines = len((record if reveal else record.concealed()).lines)
    match = Match(game)
    redactor = Redactor(seat)
    for line, entry in enumerate(record.fold(match), 2):
        event = redactor.sees(entry.event)
        if event and line > open_lines:
            event = event.seen_by(seat if header.people == (seat,) else None)
        if event is None or hand not in (None, match.hand):
            continue
        if isinstance(event, Revealed) and line > open_lines:
            continue
        told = narrate(game, event, voice, match.hand, match.view(None) if match.hand else None)
        if isinstance(event, Dealt):
            yield from ("", *told, *_holdings(event, header.names))
            continue
        for index, text in enumerate(told):
            yield f"{match.moves_made:3}. {text}" if entry.move and not index else f"     {text}"
    if not match.ending and hand in (None, match.hand):
        yield ""
        with blame(f"the game {game.name!r}"):
            scores = voice.scores(match.totals)
        yield f"The game is unfinished. Hand points: {scores}."


def _sheet(match: Match, voice: Voice) -> Iterator[str]:
    names = [voice.name(seat) for seat in range(1, match.game.rules.seats + 1)]
    for column in score_sheet(match):
        rows = [[row.label, *map(str, row.points)] for row in column.rows]
        rows = [[column.title or "Hand", *names], *rows, ["Total", *map(str, column.totals)]]
        first, *widths = (max(map(len, cells)) for cells in zip(*rows, strict=True))
        yield ""
        for label, *cells in rows:
            yield "  ".join([label.ljust(first), *map(str.rjust, cells, widths)])
    yield ""
    if match.ending:
        yield f"{' and '.join(map(voice.name, match.ending.winners))} won the game."
    else:
        yield "The game is unfinished."


def _holdings(dealt: Dealt, names: Sequence[str]) -> Iterator[str]:
    voice = Voice(names)
    for seat, cards in enumerate(dealt.hands[: len(names)], 1):
        if cards and HIDDEN not in cards:
            yield f"     {voice.name(seat)} held {voice.cards(by_rank(cards))}."
    for seat, cards in enumerate(dealt.feet[: len(names)], 1):
        if cards and HIDDEN not in cards:
            yield f"     The foot of {voice.name(seat)} was {voice.cards(by_rank(cards))}."
