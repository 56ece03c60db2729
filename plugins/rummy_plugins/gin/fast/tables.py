"""Many tables at once: an array of `TABLE` records, which are set up and moved from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy import Dealt, Event, Turn
from rummy_plugins.gin import Discarded, Drew, Knocked, Passed, Took, mask_of
from rummy_plugins.gin.fast import table as rules
from rummy_plugins.gin.fast.bots import Style, play_turn
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import NO_CARD, Settings, settings_of
from rummy_plugins.gin.fast.table import TABLE, Table

Tables = NDArray[Any]


def new_tables(settings: Settings, count: int, seed: int) -> Tables:
    """Tables that are ready for a deal. Each has a random stream of its own."""
    tables = np.zeros(count, TABLE)
    set_rules(tables, settings)
    tables["luck"] = np.random.default_rng(seed).integers(1 << 64, size=count, dtype=np.uint64)
    tables["dealer"] = np.arange(count) % 2
    return tables


def set_rules(tables: Tables, settings: Settings) -> None:
    """Give all these tables the same settings."""
    for name, setting in settings._asdict().items():
        tables[name] = setting


def tables_at(turn: Turn, their_hands: Sequence[int], stocks: NDArray[Any]) -> Tables:
    """A seat's position, once for each hand that the opponent might hold, with its stock."""
    events, board = turn.this_hand(), turn.view.board
    position = new_tables(settings_of(turn.game), 1, 0)
    follow(position[0], events)
    position["scores"] = board.sheet.columns[0].points
    position["hands"][0, turn.seat - 1] = turn.view.hand
    position["gained"] = NO_CARD if turn.view.drawn is None else turn.view.drawn
    tables = position.repeat(len(stocks))
    tables["hands"][:, board.waiting - 1] = their_hands
    tables["deck"][:, 52 - board.stock_size :] = stocks
    tables["luck"] += np.arange(len(tables), dtype=np.uint64) << np.uint64(32)
    return tables


def follow(table: Table, events: Sequence[Event]) -> None:
    """Make the moves of the engine's events. A hidden card spoils the hand that gets it."""
    for event in events:
        match event:
            case Dealt():
                table["deck"], table["dealer"] = event.deck, event.dealer - 1
                rules.deal(table)
            case Passed():
                rules.leave(table)
            case Drew() if table["gained"] == NO_CARD:
                rules.leave(table)
            case Took():
                rules.take(table)
            case Discarded():
                rules.discard(table, int(event.card))
            case Knocked(melds=melds, loose=loose):
                sets = sum(mask_of(meld) for meld in melds if meld[0].rank == meld[1].rank)
                runs = sum(map(mask_of, melds)) - sets
                rules.knock(table, runs | sets | mask_of(loose), runs, sets)


@jit
def deal_all(tables: Tables) -> None:
    """Deal each table's next hand, in a new game if the last is won."""
    for table in tables:
        if rules.is_won(table):
            rules.new_game(table)
        rules.shuffle(table)
        rules.deal(table)


@jit
def set_deals(tables: Tables, decks: NDArray[np.int8]) -> None:
    """Deal each table its own row of `decks`, in place of a shuffle."""
    for number, table in enumerate(tables):
        for place in range(52):
            table.deck[place] = decks[number, place]
        rules.deal(table)


@jit
def play_out(tables: Tables, first: Style, second: Style) -> None:
    """Finish each table's hand."""
    for table in tables:
        while not table.over:
            play_turn(table, second if table.turn else first)
