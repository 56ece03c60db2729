"""What the screens share: buttons that can be clicked or keyed, and the felt."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Static

from rummy import Card, Table, Voice
from rummy_cli.line.drawing import facts_of
from rummy_cli.screen.text_blocks import Block, flow, joined, spotted, words
from rummy_cli.screen.zones import Brush

Result = TypeVar("Result")

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_KEY_NAMES = {"enter": "Enter", "space": "Space", "escape": "Esc", **_ARROWS}


class BaseApp(App[Result]):
    """The style sheet and settings of every full-screen app, and the choice of deck."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [("ctrl+c", "quit", "Quit")]
    CSS_PATH = "screen.tcss"

    def __init__(self) -> None:
        # With ANSI colours, Textual answers NO_COLOR with no colour at all, and not with greys.
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")) or None)
        self.four_colours = False


class Key(NamedTuple):
    """An answer that a game or a dialog offers just now. A screen's fixed keys are its BINDINGS."""

    key: str
    label: str
    does: Callable[[], object]


def button_row(buttons: Iterable[Key], width: int) -> Block:
    """Buttons drawn side by side, in as many lines as they need."""
    drawn = []
    for button in buttons:
        text = words(f"[{_KEY_NAMES.get(button.key, button.key)}]", "bold #111111 on #ffd54a")
        if button.label:
            text += words(f" {button.label} ", "#111111 on #f0ead0")
        text.truncate(width, overflow="ellipsis")
        drawn.append(spotted([text], f"key {button.key}"))
    return flow(drawn, width, 1)


class ButtonScreen(Screen[Result]):
    """A screen that draws its own buttons, and answers their keys and clicks."""

    AUTO_FOCUS: ClassVar[str | None] = ""
    app: BaseApp[Any]

    def buttons(self) -> Sequence[Key]:
        """The answers that are on offer just now."""
        return ()

    def redraw(self) -> None:
        """Draw all that depends on the size of the screen."""

    def point(self, kind: str, *numbers: int) -> None:
        """Answer a click on a spot that is not a button."""

    def press(self, *names: str | None) -> bool:
        """Carry out the first button that has one of these keys, and say whether any had."""
        button = next((each for each in self.buttons() if each.key in names), None)
        if button:
            button.does()
            if self.is_current:
                self.redraw()
        return button is not None

    async def on_key(self, event: events.Key) -> None:
        """Give a key to the buttons first, and then to the screen's own bindings."""
        if not self.is_active:
            return
        if not self.press(event.key, (event.character or "").lower()):
            # Textual would run a binding later, so a button typed after it could overtake it.
            bound = self.active_bindings.get(event.key)
            if bound is None or bound.node is not self:
                return
            await self.run_action(bound.binding.action)
        event.stop()
        event.prevent_default()

    def on_click(self, event: events.Click) -> None:
        """Press the button that was clicked, or pass any other spot to `point`."""
        kind, _, rest = event.style.meta.get("spot", "").partition(" ")
        if not kind or not self.is_active:
            return
        if kind != "key":
            self.point(kind, *map(int, rest.split()))
            self.redraw()
        elif event.chain == 1 or rest in ("left", "right"):
            # The second half of a double click must not press the key that took the first's place.
            self.press(rest)

    def on_resize(self) -> None:
        """Draw again, since the size of the cards depends on the room."""
        self.redraw()

    def on_screen_resume(self) -> None:
        """Draw again, on coming back from a dialog."""
        self.redraw()

    def paint(self, name: str, content: Block | Text) -> None:
        """Fill the widget whose id is `name`, or hide it if there is no content."""
        text = content if isinstance(content, Text) else joined(content)
        part = self.query_one(f"#{name}", Static)
        part.update(text)
        part.display = bool(content)

    def brush(self, width: int, wild: Sequence[Card] = ()) -> Brush:
        """A brush for so wide a space, in the deck that the player chose."""
        return Brush(max(width, 8), four_colours=self.app.four_colours, wild=wild)


class FeltScreen(ButtonScreen[None]):
    """The scores above, the table with the moves beside it, and a strip for the player below."""

    BINDINGS = [
        Binding("pageup", "turn_pages(-1)", show=False),
        Binding("pagedown", "turn_pages(1)", show=False),
    ]

    def compose(self) -> ComposeResult:
        """The empty widgets, which `redraw` fills by their ids."""
        yield Static(id="scores")
        with Horizontal(id="middle"):
            yield VerticalScroll(Static(id="zones", classes="drawn"), id="felt", can_focus=False)
            yield VerticalScroll(Static(id="moves"), id="story", can_focus=False)
        yield Static(id="hand", classes="drawn")
        yield Static(id="message")
        yield Static(id="actions", classes="drawn")
        yield Footer(compact=True)

    @property
    def inner_width(self) -> int:
        """The screen's width, less its margins."""
        return max(self.size.width - 2, 8)

    def fit_story(self) -> int:
        """Size the column of moves, or hide it if room is short. This gives the felt's width."""
        story = self.query_one("#story")
        story_width = max(24, self.size.width // 4)
        story.styles.width = story_width
        story.display = self.size.width >= 70
        felt_width = self.inner_width - 1
        return felt_width - story_width if story.display else felt_width

    def paragraph(self, name: str, text: Text) -> int:
        """Paint text that wraps, and say how many lines it takes."""
        self.paint(name, text)
        return len(text.wrap(self.app.console, self.inner_width)) if text else 0

    def paint_scores(self, table: Table, voice: Voice, lead: str) -> int:
        """Paint the scores and facts after `lead`, and say how many lines they take."""
        scores = [f"{row.label}: {voice.scores(row.points)}" for row in table.scores]
        parts = [words(lead), *(words(row, "bold") for row in scores)]
        parts += map(words, facts_of(table, voice))
        rows = flow(([part] for part in parts), self.inner_width, 3)
        return self.paragraph("scores", joined(rows))

    def paint_story(self, lines: Sequence[str]) -> None:
        """Paint the moves so far, and scroll to the last if they have changed."""
        text = joined([words(line) for line in lines])
        if self.query_one("#moves", Static).content != text:
            self.paint("moves", text)
            self.query_one("#story").scroll_end(animate=False)

    def action_turn_pages(self, pages: int) -> None:
        """Scroll the felt and the moves together."""
        for part in self.query(VerticalScroll):
            part.scroll_relative(y=pages * (part.size.height - 1), animate=False)

    def action_colours(self) -> None:
        """Switch between the two-colour and the four-colour deck."""
        self.app.four_colours = not self.app.four_colours
        self.redraw()
