"""Sets a game's table at every size, and has bots play at some."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from rummy.checkup.doubts import doubts_about
from rummy.checkup.request import is_a_contradiction, sizes_to_try
from rummy.checkup.results import Checkup, Finding, said_once
from rummy.checkup.watching import Watcher, never_seen
from rummy.errors import PluginError, SetupError
from rummy.model import chance
from rummy.model.abilities.checker import Doubt
from rummy.model.game import Game
from rummy.model.game_file import GameRef
from rummy.play.lineup import Lineup
from rummy.play.match import Match
from rummy.play.referee import MAX_HANDS
from rummy.plugins.registry import Registry, installed


class _Effort(NamedTuple):
    """Play stops at either. Neither is seconds, so that the seed alone decides the result."""

    hands: int
    moves: int


_AT_THE_USUAL_TABLE = _Effort(hands=50, moves=2000)
_AT_ANOTHER = _Effort(hands=20, moves=500)


def check(
    game: GameRef,
    *,
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    players: int | None = None,
    hands: int | None = None,
    seed: int = 0,
) -> Checkup:
    """Find what is wrong with a game's rules, and see how they play.

    The table is set for every number of players that the game lists, or only for `players`. Of
    those with no fault, bots play the usual, the smallest and the largest: `hands` hands at each,
    or by default a whole game and a few seconds' worth. Input that cannot be read raises. If a
    plugin's code fails in play, the `PluginError` has the `result` so far.
    """
    if hands is not None and hands < 1:
        raise SetupError("hands must be 1 or more")
    if isinstance(variants, str):
        raise SetupError(f"variants is a list, as in {variants[:80].split(',')}")
    registry = installed()
    try:
        sizes = sizes_to_try(registry, game, variants, rules or {}, players)
    except SetupError as error:
        if not is_a_contradiction(error):
            raise
        return Checkup(False, (), (Finding((), str(error)),), (), (), (), seed)
    notes = _Notes(sizes, seed)
    sound: dict[int, Game[Any, Any]] = {}
    for size in sizes:
        try:
            table = registry.new_game(game, variants, rules, size)
        except SetupError as error:
            notes.faults[size].append(str(error))
            continue
        notes.add_doubts(size, doubts_about(table))
        if not notes.faults[size]:
            sound[size] = table
    for size, effort in _worth_playing(list(sound)).items():
        _watch_bots(registry, sound[size], notes, hands, effort)
    return notes.checkup()


class _Notes:
    """What has been found so far, by the number of players."""

    def __init__(self, sizes: Sequence[int], seed: int) -> None:
        self.faults: dict[int, list[str]] = {size: [] for size in sizes}
        self.warnings: dict[int, list[str]] = {size: [] for size in sizes}
        self.watchers: list[Watcher] = []
        self.seed = seed

    def add_doubts(self, size: int, doubts: Iterable[Doubt]) -> None:
        for doubt in doubts:
            if doubt.is_certain:
                self.faults[size].append(doubt.message)
            else:
                self.warnings[size].append(doubt.message)

    def checkup(self) -> Checkup:
        faults = said_once(self.faults)
        return Checkup(
            ok=not faults,
            players=tuple(sorted(self.faults)),
            faults=faults,
            warnings=said_once(self.warnings),
            played=tuple(watcher.played() for watcher in self.watchers),
            never=never_seen(self.watchers),
            seed=self.seed,
        )


def _worth_playing(sizes: Sequence[int]) -> dict[int, _Effort]:
    """The usual table, the smallest and the largest."""
    if not sizes:
        return {}
    efforts = {sizes[0]: _AT_THE_USUAL_TABLE}
    for size in (min(sizes), max(sizes)):
        efforts.setdefault(size, _AT_ANOTHER)
    return efforts


def _watch_bots(
    registry: Registry, game: Game[Any, Any], notes: _Notes, hands: int | None, effort: _Effort
) -> None:
    """Have bots play at one table, and note what goes wrong."""
    size = game.rules.seats
    bot = "normal" if "normal" in registry.bot_names(game) else "random"
    watcher = Watcher(size, [bot])
    notes.watchers.append(watcher)
    try:
        _play(registry, game, watcher, notes.seed, hands, effort)
    except SetupError as error:
        notes.faults[size].append(str(error))
    except PluginError as error:
        raise PluginError.after(f"with {size} players, {error}", notes.checkup()) from error
    notes.warnings[size] += watcher.warnings()


def _play(
    registry: Registry,
    game: Game[Any, Any],
    watcher: Watcher,
    seed: int,
    hands: int | None,
    effort: _Effort,
) -> None:
    """Play `hands` hands, or else one whole game and then until the `effort` is spent."""

    def is_enough() -> bool:
        if hands is not None:
            return watcher.hands >= hands
        is_spent = watcher.hands >= effort.hands or watcher.moves >= effort.moves
        return bool(watcher.overrun) or (watcher.games > 0 and is_spent)

    for number in count():
        bots = Lineup.named(registry, game, watcher.bots * watcher.players).bots
        match = Match(game, chance.new_secret(f"{seed} {watcher.players} {number}"))
        while not match.ending and match.hand < MAX_HANDS:
            match.deal()
            while match.turn:
                watcher.before_move(match)
                if watcher.is_hand_endless:
                    return
                match.play_bot(bots[match.turn])
            watcher.after_hand(match)
            if is_enough():
                return
