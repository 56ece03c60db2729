"""Plays seeded games and holds every position to the engine's guarantees."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import cycle, islice
from typing import Any
from warnings import warn

from rummy.checkup.doubts import doubts_about
from rummy.checkup.watching import Watcher
from rummy.model import chance
from rummy.model.events import Dealt
from rummy.model.game import Game
from rummy.model.move import Move
from rummy.model.table import Voice
from rummy.play.lineup import Lineup
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.plugins.registry import Registry
from rummy.records.log_writer import LogWriter, new_header
from rummy.records.record import Record
from rummy.testing import checks
from rummy.testing.checks import ConformanceError, checking, require
from rummy.testing.parts import BotRef, GameRef, VariantRef, name_of, set_up
from rummy.testing.secrecy import check_secrecy

MAX_MOVES = 5000
RANDOM_HANDS = 2
CLOSELY_CHECKED_HANDS = 3


def check_conformance(
    game: GameRef,
    *,
    variants: Sequence[VariantRef] = (),
    rules: Mapping[str, object] | None = None,
    seats: int | None = None,
    bots: Sequence[BotRef] = (),
    games: int = 2,
    seed: int = 0,
    max_hands: int = 300,
) -> None:
    """Raise `ConformanceError` unless a game, its variants and its bots keep every guarantee.

    A few hands of random play are followed by `games` whole games, which `bots` play in turn
    round the table: by default the game's `normal` bot, or else `random`. Whatever
    `rummy.check` would find at this table or warn of in those games is given as a warning.
    """
    registry, table = set_up(game, variants, rules, seats, bots)
    default = "normal" if "normal" in registry.bot_names(table) else "random"
    names = [name_of(bot) for bot in bots] or [default]
    count = table.rules.seats
    compared: dict[int | None, bool] = {}
    with checking("legal moves"):
        doubts = doubts_about(table)
    for doubt in doubts:
        warn(doubt.message, stacklevel=2)
    trials = [_Trial(registry, table, ["random"] * count, f"{seed} random", compared)]
    trials[0].run(RANDOM_HANDS)
    watcher = Watcher(count, names)
    try:
        for number in range(games):
            seated = list(islice(cycle(names), number, number + count))
            trials.append(_Trial(registry, table, seated, f"{seed} {number}", compared, watcher))
            match = trials[-1].run(max_hands)
            _require_a_meld([melds for trial in trials for melds in trial.melds_at_the_end])
            require(match.ending, "termination", f"the game has not ended after {max_hands} hands")
    finally:
        # A warning may explain why a check has failed.
        for message in watcher.warnings():
            warn(message, stacklevel=2)
    unchecked = [f"p{seat}" if seat else "an onlooker" for seat in compared if not compared[seat]]
    if unchecked:
        warn(
            f"leaks to {', '.join(unchecked)} were not checked in play: whenever the hidden cards "
            "were changed round, the same moves were refused or showed other cards",
            stacklevel=2,
        )


def _require_a_meld(melds_by_hand: Sequence[int]) -> None:
    hands = len(melds_by_hand)
    message = f"the table has a place for melds, but nobody made one in {hands} hands"
    require(not hands or any(melds_by_hand), "melding", message)


class _Trial:
    """`compared` says, for each seat, whether a leak after a move could have been seen."""

    def __init__(
        self,
        registry: Registry,
        game: Game[Any, Any],
        bots: Sequence[str],
        seed: str,
        compared: dict[int | None, bool],
        watcher: Watcher | None = None,
    ) -> None:
        self.registry = registry
        self.compared = compared
        self.watcher = watcher
        self.lineup = Lineup.named(registry, game, bots)
        secret = chance.new_secret(seed)
        header = new_header(registry, game, self.lineup.players, secret, time=None, seeded=True)
        self.writer = LogWriter.starting(game, header)
        self.match = Match(game, secret, self._journal)
        self.random = chance.Random(secret, 0, 0)
        self.steps: list[Step] = []
        self.live: dict[int, Any] = {}
        # For each hand whose table has a place for melds, how many lay there at last.
        self.melds_at_the_end: list[int] = []

    def _journal(self, steps: Sequence[Step]) -> None:
        for step in steps:
            checks.check_declared(self.match.game, step.events)
        with checking("log round trip"):
            self.writer(steps)
        self.steps += steps

    def run(self, max_hands: int) -> Match:
        match = self.match
        try:
            while not match.ending and match.hand < max_hands:
                self._play_hand()
        except ConformanceError as error:
            error.add_note(f"in hand {match.hand}, after move {match.moves_made}")
            latest = [f"p{step.seat} {step.move}" for step in self.steps[-4:] if step.move]
            error.add_note(f"the latest moves: {', '.join(latest) or 'none'}")
            raise
        record = Record(self.writer.lines, self.registry)
        checks.check_replay(record, self.live)
        assert match.secret is not None
        checks.check_log(record if match.ending else record.with_secret(match.secret))
        checks.check_history(record, match.results)
        return match

    def _play_hand(self) -> None:
        match = self.match
        before = deepcopy(match.state)
        closely = match.hand < CLOSELY_CHECKED_HANDS
        self.steps = []
        with checking("legal moves"):
            match.deal()
        dealt = self.steps[0].events[0]
        if not isinstance(dealt, Dealt):
            raise ConformanceError("replay", "a deal's first event must be Dealt")
        self._play_moves(closely)
        if self.watcher:
            self.watcher.after_hand(match)
        self._count_melds()
        if closely:
            self._check_secrecy(before, dealt)

    def _play_moves(self, closely: bool) -> None:
        match = self.match
        made: list[Move] = []
        while True:
            checks.check_cards(match.game, match.state)
            if closely or not match.turn:
                self.live[len(match.events)] = deepcopy(match.state)
            if not match.turn:
                return
            require(
                match.moves_made < MAX_MOVES, "termination", f"a hand has lasted {MAX_MOVES} moves"
            )
            if self.watcher:
                self.watcher.before_move(match)
            with checking("legal moves"):
                if closely and match.moves_made < 200:
                    checks.check_offered_moves(match, made[-3:])
                match.play_bot(self.lineup.bots[match.turn])
            if latest := self.steps[-1].move:
                made.append(latest)

    def _count_melds(self) -> None:
        game = self.match.game
        voice = Voice([f"p{seat}" for seat in range(1, game.rules.seats + 1)])
        zones = game.describe(self.match.view(None), voice).zones
        if melds := [len(zone.groups) for zone in zones if zone.kind == "melds"]:
            self.melds_at_the_end.append(sum(melds))

    def _check_secrecy(self, before: Any, dealt: Dealt) -> None:
        """Look for leaks at the deal, after the first moves, at a random one and at the end."""
        match = self.match
        moves = self.steps[1:]
        some = self.random.below(len(moves) + 1)
        for count in sorted({0, min(1, len(moves)), min(3, len(moves)), some, len(moves)}):
            done = check_secrecy(
                match.game, before, dealt.deck, match.lot, moves[:count], self.random
            )
            if count:
                for seat, was_compared in done.items():
                    self.compared[seat] = self.compared.get(seat) or was_compared
