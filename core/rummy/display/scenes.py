"""What one seat is shown of a match."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rummy.cards import Card
from rummy.display.narration import absence_in_words, story
from rummy.errors import blame
from rummy.model.abilities.presenter import Presenter
from rummy.model.events import Dealt, HandEnded
from rummy.model.game import Game
from rummy.model.table import Action, ScoreColumn, ScoreRow, Table, Voice
from rummy.play.match import Match

Stage = Literal["phrase", "play", "showdown", "over"]


class Scene(Struct, frozen=True):
    """All that a front end needs to draw for one seat, and nothing that the seat may not know.

    `table` is None before the first deal. `story` is the hand so far in words, and `news` is its
    last two moves, which hold the score once the hand has ended. `sheet` is the score sheet.
    `absent` seats sit this hand out. Once it has a `result`, the rows of `working` add up to that.

    Seats that are `out` will be dealt no more hands. Bots have the seats in `stand_ins`, for good
    where their players have `retired`. `timed_out` says how a game was claimed or called off.
    """

    table: Table | None
    story: list[str]
    news: list[str]
    sheet: Sequence[ScoreColumn]
    dealer: int | None = None
    absent: tuple[int, ...] = ()
    result: HandEnded | None = None
    working: Sequence[ScoreRow] = ()
    resigned: int | None = None
    out: Sequence[int] = ()
    stand_ins: Sequence[int] = ()
    retired: Sequence[int] = ()
    timed_out: str = ""


def scene_of(
    match: Match, seat: int | None, voice: Voice, table: Table, sheet: Sequence[ScoreColumn]
) -> Scene:
    """The scene around a seat's table, once a hand has been dealt."""
    start = match.hand_start
    dealt = match.events[start]
    assert isinstance(dealt, Dealt)
    result = None
    working: Sequence[ScoreRow] = ()
    if len(match.results) >= match.hand:
        result = match.results[match.hand - 1]
        with blame(match.culprit):
            working = Presenter.of(match.game).score_breakdown(match.public_events(start))
    last_two_steps = match.step_starts[-2:]
    return Scene(
        table,
        told(match, seat, voice, start),
        told(match, seat, voice, max(start, last_two_steps[0])),
        sheet,
        dealt.dealer,
        _absent(match, voice),
        result,
        working,
        match.resigned,
        tuple(match.out),
        tuple(match.stand_ins),
        tuple(match.retired),
        "".join(absence_in_words(each, voice) for each in match.absences if each.ends_the_game),
    )


def _absent(match: Match, voice: Voice) -> tuple[int, ...]:
    """The seats for which an onlooker's table has no hand."""
    seats = range(1, match.game.rules.seats + 1)
    if len(seats) < 3:
        return ()
    table = describe(match.game, match.state, None, voice)
    absent = tuple(seat for seat in seats if not table.hand_of(seat))
    return absent if len(absent) < len(seats) else ()


def describe(game: Game[Any, Any], state: Any, seat: int | None, voice: Voice) -> Table:
    """The game's table for a seat, with a place for each action that takes from a spread."""
    with blame(f"the game {game.name!r}"):
        table = game.describe(game.view(state, seat), voice)
        spread = [card for zone in table.zones if zone.kind == "spread" for card in zone.cards]
        return replace(table, actions=tuple(_placed(each, spread) for each in table.actions))


def _placed(action: Action, spread: Sequence[Card]) -> Action:
    """A game that gives no place in the spread means the topmost copy of the action's card."""
    if action.zone != "spread" or action.place is not None:
        return action
    places = [place for place, card in enumerate(spread) if (card,) == action.cards]
    return replace(action, place=max(places, default=None))


def told(match: Match, seat: int | None, voice: Voice, start: int) -> list[str]:
    """The events from `start` on in words, as `seat` saw them."""
    events = match.events[start:]
    earlier_hands = match.hand - sum(isinstance(event, Dealt) for event in events)
    seen = [event.seen_by(seat) for event in events]
    return story(match.game, seen, voice, earlier_hands, match.state)


def score_sheet(match: Match) -> Sequence[ScoreColumn]:
    """The columns of the match's score sheet so far."""
    with blame(match.culprit):
        return Presenter.of(match.game).score_sheet(match.public_events())
