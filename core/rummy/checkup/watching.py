"""Keeps count of what bots do at one table, for `check` and for the conformance kit."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from rummy.checkup.results import Never, Played, Spread
from rummy.errors import blame
from rummy.model.abilities.checker import Checker
from rummy.play.match import Match
from rummy.text import counted

WENT_OUT = "went out"
LONGEST_HAND_TURNS = 1000
LONGEST_HAND_MOVES = 5000
LONGEST_GAME_HANDS = 100
LONGEST_GAME_MOVES = 10_000
# Fewer hands than this say nothing about how most of them end.
ENOUGH_HANDS = 4


class Watcher:
    """Tell it of each move that a bot is about to choose, and of each hand that has ended.

    `overrun` says which hand or game has gone on too long, once one has.
    """

    def __init__(self, players: int, bots: Sequence[str]) -> None:
        self.players = players
        self.bots = tuple(dict.fromkeys(bots))
        self.moves = 0
        self.games = 0
        self.overrun = ""
        self.is_hand_endless = False
        # For each thing that may happen: the hands in which it could have, and those where it did.
        self.possible: Counter[str] = Counter()
        self.seen: Counter[str] = Counter()
        self._outcomes: Counter[str] = Counter()
        self._unfinished: Counter[str] = Counter()
        self._lengths: list[int] = []
        self._turns = 0
        self._mover: int | None = None
        self._moves_in_game = 0

    @property
    def hands(self) -> int:
        """How many have ended."""
        return len(self._lengths)

    def before_move(self, match: Match) -> None:
        """A turn is one player's moves in a row. An answer to an offer is no turn."""
        self.moves += 1
        self._moves_in_game += 1
        if not match.claimants and match.turn != self._mover:
            self._mover = match.turn
            self._turns += 1
        if self._turns > LONGEST_HAND_TURNS or match.moves_made >= LONGEST_HAND_MOVES:
            self.is_hand_endless = True
            self._note_overrun(f"a hand had not ended after {counted(self._turns - 1, 'turn')}")

    def after_hand(self, match: Match) -> None:
        """Count the hand that has just ended."""
        result = match.results[-1]
        with blame(match.culprit):
            happenings = dict(
                Checker.of(match.game).happenings(match.state, match.events[match.hand_start :])
            )
        if not happenings.pop(WENT_OUT, bool(result.winners)):
            self._unfinished[result.outcome] += 1
        for words, did_happen in happenings.items():
            self._count(f"nobody {words}", did_happen)
        for outcome in match.game.outcomes:
            self._count(f"no hand ended as '{outcome}'", outcome == result.outcome)
        self._outcomes[result.outcome] += 1
        self._lengths.append(self._turns)
        self._turns = 0
        self._mover = None
        if match.ending:
            self.games += 1
            self._moves_in_game = 0
        elif match.hand >= LONGEST_GAME_HANDS or self._moves_in_game >= LONGEST_GAME_MOVES:
            self._note_overrun(f"a game had not ended after {counted(match.hand, 'hand')}")

    def _count(self, absence: str, did_happen: bool) -> None:
        self.possible[absence] += 1
        if did_happen:
            self.seen[absence] += 1

    def _note_overrun(self, words: str) -> None:
        self.overrun = self.overrun or words

    def warnings(self) -> list[str]:
        """What the play so far gives reason to doubt."""
        found = []
        unfinished = self._unfinished.total()
        between = f"between {' and '.join(self.bots)} bots"
        if self.hands >= ENOUGH_HANDS and 2 * unfinished > self.hands:
            ways = ", ".join(outcome for outcome, _ in self._unfinished.most_common())
            found.append(
                f"{unfinished:,} of {self.hands:,} hands {between} "
                f"ended with nobody going out ({ways})"
            )
        if self.overrun:
            found.append(f"{self.overrun} {between}")
        return found

    def played(self) -> Played:
        """The figures for this table."""
        turns = None
        if self._lengths:
            turns = Spread(min(self._lengths), median_low(self._lengths), max(self._lengths))
        outcomes = dict(self._outcomes.most_common())
        return Played(self.players, self.bots, self.hands, self.games, turns, outcomes)


def never_seen(watchers: Sequence[Watcher]) -> tuple[Never, ...]:
    """What happened at none of the tables."""
    possible, seen = Counter[str](), Counter[str]()
    for watcher in watchers:
        possible.update(watcher.possible)
        seen.update(watcher.seen)
    return tuple(Never(words, hands) for words, hands in possible.items() if not seen[words])
