"""The table as one player sits at it: what is drawn, and what each key and click does."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from rummy import (
    Action,
    Button,
    Card,
    IllegalMoveError,
    Session,
    Table,
    Voice,
    buttons_for,
    format_cards,
    rulebook,
)
from rummy_cli.screen.base import FeltScreen, Key, button_row
from rummy_cli.screen.dialogs import Menu, Notice, TextPrompt
from rummy_cli.screen.own_hand import ArrangedHand
from rummy_cli.screen.seat_keys import SEAT_BINDINGS, SEAT_HELP
from rummy_cli.screen.text_blocks import joined, words
from rummy_cli.screen.zones import fitted, held_cards, surroundings

_LEAST_FELT = 8


class SeatScreen(FeltScreen):
    """Draws one seat's table and turns keys and clicks into moves.

    A subclass conducts the game: it sets the public fields, and makes the moves.
    The table has actions only while a move is awaited, and only then is the session asked.
    """

    BINDINGS = SEAT_BINDINGS

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.voice = session.voice = Voice(session.names, Card.with_symbol)
        self.table = Table((), ())
        self.viewer: int | None = None
        self.lead = self.news = self.waiting = self.remark = ""
        self.story: Sequence[str] = ()
        self.hand = ArrangedHand(lambda groups: self.session.judge(self.viewer or 0, groups))
        self.hinted: Action | None = None
        self._confirming: Action | None = None
        self._clicked: int | None = None
        self._is_arranging = False

    def make(self, move: str) -> None:
        """Play a move that the player has chosen, in notation."""
        raise NotImplementedError

    def action_hint(self) -> None:
        """Show the coach's move."""
        raise NotImplementedError

    def teach(self) -> None:
        """Walk the player through the rest of this hand."""
        raise NotImplementedError

    def action_take_back(self) -> None:
        """Undo the player's last move."""
        raise NotImplementedError

    def action_resign(self) -> None:
        """Give the game up, if the player confirms it."""
        raise NotImplementedError

    def lay(self, table: Table) -> None:
        """Show a new state of the table, and forget what was said of the last."""
        self.table = table
        self.remark = ""
        self.hinted = None
        self._confirming = None
        self._clicked = None
        self._is_arranging = False
        self.hand.hold(table.hand_of(self.viewer), (self.session.id, self.session.hand))
        self.redraw()

    def redraw(self) -> None:
        """Draw the buttons and the text, and then the cards as large as the rest allows."""
        readings, refusal = self._readings(self.hand.chosen)
        buttons = button_row(self._buttons_for(readings), self.inner_width) or [words(" ")]
        self.paint("actions", buttons)
        room = self.size.height - len(buttons) - 1
        room -= self.paint_scores(self.table, self.voice, self.lead)
        room -= self.paragraph("message", self._message_text(refusal))
        room -= self._paint_hand(min(room - _LEAST_FELT, max(5, room * 2 // 5)))
        around = partial(surroundings, self.table.zones, but=self.table.hand_of(self.viewer))
        brush = self.brush(self.fit_story(), self.table.wild)
        self.paint("zones", fitted(around, brush, room - 1))
        self.paint_story(self.story)

    def _message_text(self, refusal: str) -> Text:
        """A remark or else the news, above what the player is asked."""
        if asked := self._confirming:
            status = words(f"{asked.label}? {asked.cost or 'This ends the hand.'}", "bold #ffd54a")
        else:
            status = words(self.table.prompt or self.waiting, "bold")
        remark = self.remark or (refusal if self.hand.picked else self.hand.fault)
        aside = words(remark, "#ffd54a") if remark else words(self.news or " ")
        return joined([aside, status])

    def _paint_hand(self, height: int) -> int:
        """Paint the player's cards within `height`, and say how many lines they take."""
        held = []
        if self.hand.zone:
            marks = partial(self.hand.marks, active=self._uses_cursor() or self._is_arranging)
            draw = partial(held_cards, self.hand.zone, marks=marks)
            held = fitted(draw, self.brush(self.inner_width, self.table.wild), height)
        self.paint("hand", held)
        return len(held)

    def _readings(
        self, cards: Sequence[Card], at: tuple[int, int] | None = None
    ) -> tuple[list[Action], str]:
        """What the cards could mean, or else why they mean nothing."""
        if not (self.table.actions and self.viewer):
            return [], ""
        try:
            return self.session.readings(self.viewer, cards, at, self.hand.own_groups), ""
        except IllegalMoveError as error:
            return [], f"Not allowed: {error}."

    def buttons(self) -> Sequence[Key]:
        """What can be done with the cards chosen, or the answers to a move's confirmation."""
        readings, _ = self._readings(self.hand.chosen)
        return self._buttons_for(readings)

    def _buttons_for(self, readings: Sequence[Action]) -> list[Key]:
        if asked := self._confirming:
            # Never the key that asked, so that pressing one key twice cannot make the move.
            return [
                Key("n", "No, play on", self.action_cancel),
                Key("y" if asked.key != "y" else "o", "Yes", partial(self.make, asked.move)),
            ]
        offered = buttons_for(self.table, readings, len(self.hand.picked), self.hinted)
        keys = [self._as_a_key(button) for button in offered if button.actions]
        keys.sort(key=lambda key: key.key != "enter")
        if self.table.forms:
            keys.append(Key("space", "Pick", self._pick))
        if self._uses_cursor():
            keys.append(Key("left", "", partial(self.action_step, -1)))
            keys.append(Key("right", "Card", partial(self.action_step, 1)))
        return keys

    def _as_a_key(self, button: Button) -> Key:
        """Enter plays the card at the cursor. A terminal has room for a move's whole label."""
        first, *others = button.actions
        key = "enter" if first.zone == "hand" else button.key
        return Key(
            key,
            button.label if others else first.label,
            partial(self._choose_among, button.actions),
        )

    def _uses_cursor(self) -> bool:
        return bool(self.table.forms) or any(each.zone == "hand" for each in self.table.actions)

    def _pick(self) -> None:
        self.remark = ""
        self.hinted = None
        self.hand.toggle()

    def point(self, kind: str, number: int = 0, place: int = 0, *_: int) -> None:
        """Answer a click on a card of the hand, or on a place in one of the table's zones."""
        if self._confirming:
            self.action_cancel()
        elif kind == "card":
            self._click_card(number)
        else:
            self._click_zone(number, place)

    def _click_card(self, place: int) -> None:
        is_second_click = self._clicked == place
        self._clicked = self.hand.cursor = place
        self.hinted = None
        if self.table.forms:
            self._pick()
        elif is_second_click:
            self.press("enter")

    def _click_zone(self, zone: int, place: int) -> None:
        has_own_move = any(action.zone == "melds" for action in self.table.actions)
        takes_a_card = self.table.zones[zone].kind == "melds" and not has_own_move
        cards = self.hand.chosen if self.hand.picked or takes_a_card else ()
        actions, self.remark = self._readings(cards, (zone, place))
        self._choose_among(actions)

    def _choose_among(self, actions: Sequence[Action]) -> None:
        if len(actions) == 1 and actions[0].final and self.hand.own_groups:
            # The player's own groups may give other melds to end the hand with.
            readings, _ = self._readings(actions[0].cards)
            actions = [each for each in readings if each.final] or actions
        if len(actions) > 1:
            self._offer("Which of these?", actions)
        elif actions:
            self._choose(actions[0])

    def _choose(self, action: Action) -> None:
        if action.needs_a_look:
            self._confirming = action
        else:
            self.make(action.move)

    def _offer(self, title: str, actions: Sequence[Action]) -> None:
        entries = {action.move: self._in_full(action) for action in actions}
        self.app.push_screen(Menu(title, entries), partial(self._make_if_given, among=actions))

    def _in_full(self, action: Action) -> str:
        melds = [self.voice.group(group) for group in action.layout]
        return "\n  ".join([action.label, *melds])

    def _make_if_given(self, move: str | None, among: Sequence[Action] = ()) -> None:
        if move:
            listed = (action for action in (*among, *self.table.actions) if action.move == move)
            self._choose(next(listed, Action(move, "")))
        self.redraw()

    def action_cancel(self) -> None:
        """Drop the move that waits to be confirmed, and put back any cards picked."""
        self._confirming = None
        self.hand.picked = []
        self.redraw()

    def action_step(self, by: int) -> None:
        """Move the cursor along the hand."""
        self._is_arranging = True
        self.hinted = None
        self.hand.step(by)
        self.redraw()

    def action_shift(self, by: int) -> None:
        """Move the card at the cursor along the hand."""
        self._is_arranging = True
        self.hand.shift(by)
        self.redraw()

    def action_split(self) -> None:
        """Open or close a gap before the card at the cursor."""
        self._is_arranging = True
        self.hand.split()
        self.redraw()

    def action_seek(self, rank: int) -> None:
        """Jump to the next card of a rank."""
        self.hinted = None
        self.hand.seek(rank)
        self.redraw()

    def action_sort(self) -> None:
        """Put the hand in its next order, and say which that is."""
        self.hand.sort_anew()
        self.remark = (
            "Your own groups." if self.hand.own_groups else f"Sorted by {self.hand.order}."
        )
        self.redraw()

    def action_list_moves(self) -> None:
        """Open a menu of every move on offer."""
        if self.table.actions:
            self._offer("Moves on offer", self.table.actions)

    def action_type_move(self) -> None:
        """Ask for a move in notation."""
        if self.table.actions:
            held = f"Your cards: {format_cards(self.hand.cards)}"
            lines = [*self.session.game.move_help.splitlines(), "", held]
            self.app.push_screen(TextPrompt("Type a move", lines), self._make_if_given)

    def action_rules(self) -> None:
        """Show the rules in force, and the game's commitment."""
        lines = rulebook(self.session.game, width=max(self.size.width - 5, 8))
        commitment = f"Game {self.session.id}, committed to {self.session.record.header.commitment}"
        self.app.push_screen(Notice("Rules", [*lines, "", commitment], {"escape": "Back"}))

    def action_help(self) -> None:
        """List the keys, and offer a walk through the hand."""
        answers = {"escape": "Back", "w": "Walk me through this hand"}
        notice = Notice("Keys", SEAT_HELP.splitlines(), answers)
        self.app.push_screen(notice, lambda key: self.teach() if key == "w" else None)
