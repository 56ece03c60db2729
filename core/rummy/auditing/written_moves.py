"""What every hand of a history is checked by, whether or not all its cards are known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rummy.auditing.verdict import FaultError, Problem
from rummy.cards import HIDDEN, Card, format_cards, parse_card
from rummy.display.scenes import describe
from rummy.errors import IllegalMoveError, NotationError, blame
from rummy.model.abilities.importer import Importer
from rummy.model.events import Dealt, Stated
from rummy.model.move import Move
from rummy.model.table import Voice
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.records.history import Hand
from rummy.records.recorded_moves import MAX_MOVE_LENGTH, parse_recorded


@contextmanager
def located(hand: int, move: int | None = None, text: str = "") -> Iterator[None]:
    """Report a refusal as the fault of this hand, or of one of its moves."""
    try:
        yield
    except (IllegalMoveError, NotationError) as error:
        check = "rules" if isinstance(error, IllegalMoveError) else "input"
        prefix = f"{' '.join(text[:80].split())!r}: " if move else ""
        raise FaultError(Problem(check, f"{prefix}{error}", hand, move)) from error


def written_cards(text: str) -> list[Card]:
    """The cards in a history's text, with `HIDDEN` for each `??`."""
    if len(text) > MAX_MOVE_LENGTH:
        raise NotationError(f"a dealt hand may have {MAX_MOVE_LENGTH} characters at most")
    words = text.replace(",", " ").split()
    return [HIDDEN if word == str(HIDDEN) else parse_card(word) for word in words]


def check_seats(hand: Hand, seats: int) -> None:
    """Refuse a hand whose lists or seat numbers do not fit a table of so many."""
    by_seat = {"dealt": hand.dealt, "shown": hand.shown or None, "feet": hand.feet or None}
    for key, listed in by_seat.items():
        if listed is not None and len(listed) != seats:
            raise IllegalMoveError(f"{key} lists {len(listed)} hands for {seats} players")
    if hand.out is not None and not 1 <= hand.out <= seats:
        raise IllegalMoveError(f"out must be a seat from 1 to {seats}, not {hand.out}")
    if hand.dealer is not None and not 1 <= hand.dealer <= seats:
        raise IllegalMoveError(f"the dealer must be a seat from 1 to {seats}, not {hand.dealer}")


def check_deal(
    dealt: Dealt, dealer: int | None, hands: Sequence[Sequence[Card]], upcards: Sequence[Card]
) -> None:
    """Refuse a written dealer, or a number of cards, that differs from the game's own deal."""
    if dealer not in (None, dealt.dealer):
        raise IllegalMoveError(f"p{dealt.dealer} must deal this hand, not p{dealer}")
    for seat, (due, given) in enumerate(zip(dealt.hands, hands, strict=True), 1):
        if len(due) != len(given):
            raise IllegalMoveError(f"p{seat} must be dealt {len(due)} cards, not {len(given)}")
    if len(dealt.upcards) != len(upcards):
        raise IllegalMoveError(
            f"the deal turns up {len(dealt.upcards)} card(s), but upcard names {len(upcards)}"
        )


def check_feet(dealt: Dealt, feet: Sequence[Sequence[Card]]) -> None:
    """Refuse feet that are not of the sizes that the game deals."""
    if feet and not dealt.feet:
        raise IllegalMoveError("feet are listed, but nobody is dealt one in this game")
    for seat, (due, given) in enumerate(zip(dealt.feet, feet, strict=True), 1):
        if len(due) != len(given):
            raise IllegalMoveError(f"the foot of p{seat} has {len(due)} cards, not {len(given)}")


def dealt_by(step: Step) -> Dealt:
    """The `Dealt` event with which a deal's step opens."""
    assert isinstance(step.events[0], Dealt)
    return step.events[0]


def drawn_by(match: Match, step: Step) -> tuple[Card, ...]:
    """The cards that a move's step takes from the stock."""
    assert step.move is not None
    return match.game.parse_move(match.game.notate(step.move, step.events)).drawn


def check_drawn(move: Move, drawn: Sequence[Card]) -> None:
    """Refuse a written move unless it names just the cards that the stock gave."""
    if len(move.drawn) < len(drawn):
        raise NotationError("a history must name each card drawn, as in 'p1 draw 7h'")
    if move.drawn != drawn:
        raise IllegalMoveError(
            f"{format_cards(move.drawn)} cannot come from the stock now: "
            "it was dealt or drawn already, or is not next"
        )


def after_any_passes(match: Match, seat: int, move: Move) -> Step:
    """The step for a written move, once any passes that the history left out have been made."""
    refused_claim = None
    while match.claimants and match.turn:
        if seat == match.turn:
            try:
                return match.next_move(seat, move)
            except IllegalMoveError as error:
                refused_claim = error
        match.apply(match.next_move(match.turn, match.declining()))
    if refused_claim and seat != match.turn:
        raise refused_claim
    return match.next_move(seat, move)


def cards_held(match: Match, seat: int) -> Counter[Card]:
    """All the cards in a seat's hand, as its own table shows them."""
    voice = Voice([""] * match.game.rules.seats)
    zone = describe(match.game, match.state, seat, voice).hand_of(seat)
    return Counter(zone.cards if zone else ())


def check_shown(seat: int, shown: Sequence[Card], held: Counter[Card]) -> None:
    """Refuse cards that a seat is said to have shown, but does not hold."""
    if lacking := Counter(shown) - held:
        named = format_cards(lacking.elements())
        raise IllegalMoveError(f"shown has {named}, which p{seat} cannot hold")


def stated_step(match: Match, stated: Stated) -> Step:
    """The step that ends a hand with unseen cards as stated, unless that result is impossible."""
    dealt = match.events[match.hand_start] if match.turn else None
    if not (isinstance(dealt, Dealt) and dealt.unseen):
        raise IllegalMoveError("a result is stated only for a hand in play that has unseen cards")
    if len(stated.points) != len(dealt.hands) or max(map(abs, stated.points)) >= 10**6:
        raise IllegalMoveError(f"points needs {len(dealt.hands)} numbers, each under a million")
    if stated.out and stated.out not in range(1, len(dealt.hands) + 1):
        raise IllegalMoveError(f"there is no seat {stated.out} to go out")
    moves = [parse_recorded(match.game, text) for text in stated.moves]
    for text in stated.later or ():
        seat, _ = parse_recorded(match.game, text)
        if not 0 < seat <= len(dealt.hands):
            raise IllegalMoveError(f"{text!r:.80} is by no seat of this game")
    with blame(match.culprit):
        events = Importer.of(match.game).apply_stated_result(
            match.state, moves, dealt.unseen.shown_by_seat, stated
        )
    return Step(match.with_secret([stated, *events]))
