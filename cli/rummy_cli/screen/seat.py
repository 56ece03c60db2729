"""The table as one player sits at it: what is drawn, and what each key and click does."""

from collections.abc import Sequence
from functools import partial

from textual.binding import Binding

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
from rummy_cli.screen.dialogs import Menu, Notice, Question
from rummy_cli.screen.own_hand import OwnHand
from rummy_cli.screen.text_blocks import joined, words
from rummy_cli.screen.zones import fitted, held_cards, surroundings

_HELP = """\
← →            Move along your hand. 2 to 9 jump to a card of that rank.
Enter          Play the card at the cursor. So does a second click on it.
Space          Pick a card, where melds go on the table. So does a click.
               Then meld the cards picked, or click the meld that they join.
Stock, pile    Click to draw or take.
a              List every move on offer.
:              Type a move.
h              Get a hint. The log records that you asked.
Backspace      Take back your last move. The game goes on as a practice game.
< >, /         Move the card at the cursor; open or close a gap before it.
               A knock can then show your groups as its melds.
s, c           Sort by melds, suit or rank; switch the four-colour deck.
PgUp, PgDn     Scroll the moves, and a table that is too full.
!              Resign.
q              Leave. Every move is already saved."""
_LEAST_FELT = 8


class SeatScreen(FeltScreen):
    """A subclass conducts the game: it sets the public fields, and makes the moves.

    The table has actions only while a move is awaited, and only then is the session asked.
    """

    BINDINGS = [
        Binding("h,H", "hint", "Hint"),
        Binding("a,A", "list_moves", "All moves"),
        Binding("colon", "type_move", "Type"),
        Binding("s,S", "sort", "Sort"),
        Binding("c,C", "colours", "Colours"),
        Binding("r,R", "rules", "Rules"),
        Binding("question_mark", "help", "Help"),
        Binding("q,Q", "app.quit", "Quit"),
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("less_than_sign,shift+left", "shift(-1)", show=False),
        Binding("greater_than_sign,shift+right", "shift(1)", show=False),
        Binding("slash", "split", show=False),
        Binding("exclamation_mark", "resign", show=False),
        Binding("escape", "cancel", show=False),
        Binding("backspace", "take_back", show=False),
        *(Binding(str(rank), f"seek({rank})", show=False) for rank in range(2, 10)),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.voice = session.voice = Voice(session.names, Card.with_symbol)
        self.table = Table((), ())
        self.viewer: int | None = None
        self.lead = self.news = self.waiting = self.remark = ""
        self.story: Sequence[str] = ()
        self.hand = OwnHand(lambda groups: self.session.judge(self.viewer or 0, groups))
        self.hinted: Action | None = None
        self._confirming: Action | None = None
        self._clicked: int | None = None
        self._is_arranging = False

    def make(self, move: str) -> None:
        raise NotImplementedError

    def action_hint(self) -> None:
        raise NotImplementedError

    def teach(self) -> None:
        raise NotImplementedError

    def action_take_back(self) -> None:
        raise NotImplementedError

    def action_resign(self) -> None:
        raise NotImplementedError

    def lay(self, table: Table) -> None:
        self.table, self.remark, self._confirming, self._clicked = table, "", None, None
        self._is_arranging, self.hinted = False, None
        self.hand.hold(table.hand_of(self.viewer), (self.session.id, self.session.hand))
        self.redraw()

    def redraw(self) -> None:
        width, (readings, refusal) = self.inner_width, self._readings(self.hand.chosen)
        buttons = button_row(self._buttons_for(readings), width) or [words(" ")]
        self.paint("actions", buttons)
        if self._confirming:
            status = words(_question(self._confirming), "bold #ffd54a")
        else:
            status = words(self.table.prompt or self.waiting, "bold")
        remark = self.remark or (refusal if self.hand.picked else self.hand.fault)
        aside = words(remark, "#ffd54a") if remark else words(self.news or " ")
        room = self.size.height - len(buttons) - 1
        room -= self.paint_scores(self.table, self.voice, self.lead)
        room -= self.paragraph("message", joined([aside, status]))

        held = []
        if self.hand.zone:
            marks = partial(self.hand.marks, active=self._uses_cursor() or self._is_arranging)
            draw = partial(held_cards, self.hand.zone, marks=marks)
            held = fitted(
                draw,
                self.brush(width, self.table.wild),
                min(room - _LEAST_FELT, max(5, room * 2 // 5)),
            )
        self.paint("hand", held)
        around = partial(surroundings, self.table.zones, but=self.table.hand_of(self.viewer))
        brush = self.brush(self.felt_width, self.table.wild)
        self.paint("zones", fitted(around, brush, room - len(held) - 1))
        self.paint_story(self.story)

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
        return self._buttons_for(self._readings(self.hand.chosen)[0])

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
        self.remark, self.hinted = "", None
        self.hand.toggle()

    def point(self, kind: str, number: int = 0, place: int = 0, *_: int) -> None:
        if self._confirming:
            self.action_cancel()
        elif kind == "card":
            again, self._clicked = self._clicked == number, number
            self.hand.cursor, self.hinted = number, None
            if self.table.forms:
                self._pick()
            elif again:
                self.press("enter")
        else:
            has_own_move = any(action.zone == "melds" for action in self.table.actions)
            takes_a_card = self.table.zones[number].kind == "melds" and not has_own_move
            uses_cards = self.hand.picked or takes_a_card
            cards = self.hand.chosen if uses_cards else ()
            actions, self.remark = self._readings(cards, (number, place))
            self._choose_among(actions)

    def _choose_among(self, actions: Sequence[Action]) -> None:
        if len(actions) == 1 and actions[0].final and self.hand.own_groups:
            actions = [
                each for each in self._readings(actions[0].cards)[0] if each.final
            ] or actions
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
        self._confirming, self.hand.picked = None, []
        self.redraw()

    def action_step(self, by: int) -> None:
        self._is_arranging, self.hinted = True, None
        self.hand.step(by)
        self.redraw()

    def action_shift(self, by: int) -> None:
        self._is_arranging = True
        self.hand.shift(by)
        self.redraw()

    def action_split(self) -> None:
        self._is_arranging = True
        self.hand.split()
        self.redraw()

    def action_seek(self, rank: int) -> None:
        self.hinted = None
        self.hand.seek(rank)
        self.redraw()

    def action_sort(self) -> None:
        self.hand.sort_anew()
        self.remark = (
            "Your own groups." if self.hand.own_groups else f"Sorted by {self.hand.order}."
        )
        self.redraw()

    def action_list_moves(self) -> None:
        if self.table.actions:
            self._offer("Moves on offer", self.table.actions)

    def action_type_move(self) -> None:
        if self.table.actions:
            held = f"Your cards: {format_cards(self.hand.cards)}"
            lines = [*self.session.game.move_help.splitlines(), "", held]
            self.app.push_screen(Question("Type a move", lines), self._make_if_given)

    def action_rules(self) -> None:
        lines = rulebook(self.session.game, width=max(self.size.width - 5, 8))
        commitment = f"Game {self.session.id}, committed to {self.session.record.header.commitment}"
        self.app.push_screen(Notice("Rules", [*lines, "", commitment], {"escape": "Back"}))

    def action_help(self) -> None:
        answers = {"escape": "Back", "w": "Walk me through this hand"}
        notice = Notice("Keys", _HELP.splitlines(), answers)
        self.app.push_screen(notice, lambda key: self.teach() if key == "w" else None)


def _question(action: Action) -> str:
    cost = action.cost or "This ends the hand."
    return f"{action.label}? {cost}"
