"""A saved game's events as someone saw them, so that no stand-in is ever told as a fact."""

from rummy.model.events import Dealt, Event, Stated


class Redactor:
    """Hides from a game's events what one seat did not see.

    Tell it every event, in order. Seat None sees all that the game's writer saw.
    """

    def __init__(self, seat: int | None) -> None:
        self._seat = seat
        self._dealt = Dealt(0, (), (), ())
        self._is_blank = False

    def sees(self, event: Event) -> Event | None:
        """The next event as the seat saw it, or None if it saw nothing."""
        if isinstance(event, Dealt):
            self._dealt = event
            self._is_blank = event.is_blank
            return event.seen_by(self._seat) if self._seat else event.as_known()
        if isinstance(event, Stated):
            self._is_blank = False
        if self._is_blank:
            return None
        unseen = self._dealt.unseen_seats
        if self._seat:
            return event.seen_by(None if self._seat in unseen else self._seat)
        seeing = (seat for seat in range(1, len(self._dealt.hands) + 1) if seat not in unseen)
        is_known = not unseen or any(event.seen_by(seat) == event for seat in seeing)
        return event if is_known else event.seen_by(None)
