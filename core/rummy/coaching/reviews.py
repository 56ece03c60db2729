"""The review of a game by its strongest bot."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rummy.coaching.analysis import Track
from rummy.coaching.choices import require_audit, require_hand
from rummy.coaching.decisions import Decision, Grader
from rummy.coaching.habits import costliest_habits
from rummy.coaching.rollouts import usual_rollouts
from rummy.errors import SetupError
from rummy.library.library import LibraryOrPath, as_library
from rummy.model.bots import Bot, Coach
from rummy.model.events import HandEnded
from rummy.model.table import Voice
from rummy.records.record import Record
from rummy.text import counted


class PlayerReview(Struct, frozen=True):
    """One seat's figures in a review.

    `lead` is in points over the hands reviewed, and `luck` is the part that play does not explain.
    `habits` tells of the one or two kinds of mistake that cost most.
    """

    seat: int
    name: str
    decisions: int
    agreed: int
    mistakes: int | None
    average_loss: float | None
    hints: int
    lead: float | None = None
    luck: float | None = None
    habits: tuple[str, ...] = ()

    def describe(self, voice: Voice) -> str:
        """A sentence on how often the seat agreed with the coach, and what its mistakes cost."""
        if not self.decisions:
            return f"{voice.name(self.seat)}: no decisions to review."
        agreed = f"{voice.name(self.seat)}: {self.agreed} of {self.decisions} as the coach"
        if self.mistakes is None:
            return f"{agreed}."
        mistakes = counted(self.mistakes, "mistake")
        return f"{agreed}, {mistakes}, {self.average_loss:.2f} lost a decision."

    def describe_luck(self, voice: Voice) -> str:
        """A sentence that splits the seat's lead into play and luck, or nothing if it cannot."""
        if self.lead is None or self.luck is None:
            return ""
        standing = f"{abs(self.lead):.0f} {'ahead' if self.lead >= 0 else 'behind'}"
        shares = f"about {self.lead - self.luck:+.0f} from play and {self.luck:+.0f} from luck"
        return f"{voice.name(self.seat)} came out {standing}: {shares}."


class Review(Struct, frozen=True):
    """A game's `decisions` as its `coach` grades them, with figures for each of the `players`.

    `mistakes` has the costliest first, and `note` says how to read the costs. A cost within `noise`
    is no mistake. That is None for a game whose bots cannot put a cost on a move.
    """

    id: str
    coach: str
    noise: float | None
    note: str
    players: list[PlayerReview]
    mistakes: list[Decision]
    decisions: list[Decision]


def review(
    record: Record,
    *,
    seats: Collection[int] = (),
    hand: int | None = None,
    voice: Voice | None = None,
    deep: bool | int = False,
    db: LibraryOrPath | None = None,
    track: Track = iter,
) -> Review:
    """Grade each choice, or those of some seats or one hand. `mistakes` has the costliest first.

    `deep` checks each mistake by rollouts, and may say how many. `db` keeps the grades for later.
    """
    require_audit(record)
    everyone = range(1, record.game.rules.seats + 1)
    if strangers := set(seats) - set(everyone):
        raise SetupError(f"game {record.id} has no seat {strangers.pop()!r}")
    library = as_library(db) if db else None
    if hand is not None:
        require_hand(record, hand)
    grader = Grader(record, library, hand)
    bot = grader.bot
    seats = seats or everyone
    rollouts = usual_rollouts(bot) if deep is True else deep
    # Luck is what is left once both sides' play is allowed for.
    graded = {
        seat: grader.decisions(seat, rollouts if seat in seats else 0, track)
        for seat in (everyone if isinstance(bot, Coach) else seats)
    }
    noise: float | None = None
    if isinstance(bot, Coach):
        noise = bot.noise_in(record.game)
    elif rollouts:
        noise = 0
    players = [_summary(record, seat, graded[seat], noise is not None) for seat in seats]
    if isinstance(bot, Coach):
        players = [
            replace(
                _with_luck(record, each, graded), habits=costliest_habits(graded[each.seat], bot)
            )
            for each in players
        ]
    decisions = sorted(
        (each for seat in seats for each in graded[seat]), key=lambda d: (d.hand, d.move)
    )
    if voice:
        decisions = [replace(each, reason=voice.move(each.reason)) for each in decisions]
    mistakes = sorted((each for each in decisions if each.mistake), key=lambda d: -(d.cost or 0))
    return Review(
        record.id, bot.name, noise, _note(bot, noise, rollouts), players, mistakes, decisions
    )


def _note(bot: Bot, noise: float | None, rollouts: int) -> str:
    played_out = f"played out by {bot.name} up to {rollouts:,} times"
    if isinstance(bot, Coach):
        note = (
            f"Costs are {bot.name}'s estimates in points, from what each seat could know. "
            f"One of {noise:g} or less is within its noise, and is not called a mistake."
        )
        if rollouts:
            note += f" Each mistake was {played_out}, and stands only if that bears it out."
        return note
    if rollouts:
        return (
            f"Each move that differs from {bot.name}'s was {played_out}. Its cost is rough, "
            "and it is a mistake only if the whole 95% interval is a loss."
        )
    return (
        f"Only an analysis, which plays moves out, can put a cost on a move of this game. This "
        f"shows where {bot.name} would have played otherwise, which need not be a mistake."
    )


def _summary(record: Record, seat: int, own: Sequence[Decision], costed: bool) -> PlayerReview:
    loss = sum(each.cost or 0 for each in own) / max(1, len(own))
    return PlayerReview(
        seat,
        record.header.names[seat - 1],
        len(own),
        sum(each.agrees for each in own),
        sum(each.mistake for each in own) if costed else None,
        round(loss, 3) if costed else None,
        sum(each.hinted for each in own),
    )


def _with_luck(
    record: Record, player: PlayerReview, graded: dict[int, list[Decision]]
) -> PlayerReview:
    results = [event for event in record.outline if isinstance(event, HandEnded)]
    hands = {each.hand for each in graded[player.seat] if each.hand <= len(results)}
    if not hands:
        return player
    lead = sum(record.game.lead(results[hand - 1], player.seat) for hand in hands)
    side = (player.seat, *record.game.partners_of(player.seat))
    # A lead is over the average of the other sides.
    share = len(side) / max(1, len(graded) - len(side))
    play = sum(
        (each.cost or 0) * (-1 if seat in side else share)
        for seat, decisions in graded.items()
        for each in decisions
        if each.hand in hands
    )
    return replace(player, lead=lead, luck=round(lead - play, 1))
