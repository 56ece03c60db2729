"""Screens that wait for an answer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input, OptionList, Static

from rummy_cli.screen.base import ButtonScreen, Key, button_row
from rummy_cli.screen.text_blocks import Block, joined, words
from rummy_cli.screen.zones import Brush, fitted

MAX_TYPED = 1000


class Dialog(ButtonScreen[str]):
    """A title, a body and a row of answers.

    `answers` maps each key to its label. The result is the key, or empty for Escape.
    """

    def __init__(self, title: str, answers: Mapping[str, str]) -> None:
        super().__init__()
        self._heading = title
        self._answers = answers

    def body(self) -> ComposeResult:
        """The widgets between the title and the answers."""
        return ()

    def compose(self) -> ComposeResult:
        """The title, the body, and a place for the buttons."""
        yield Static(words(self._heading), id="scores")
        yield from self.body()
        yield Static(id="actions", classes="drawn")

    def buttons(self) -> Sequence[Key]:
        """One for each answer, which closes the dialog."""
        return [
            Key(name, label, partial(self.dismiss, "" if name == "escape" else name))
            for name, label in self._answers.items()
        ]

    def redraw(self) -> None:
        """Fit the buttons to the screen's width."""
        self.paint("actions", button_row(self.buttons(), self.size.width - 2))


class Notice(Dialog):
    """Lines of text, under a picture that is drawn as large as they leave room for."""

    AUTO_FOCUS = "#page"

    def __init__(
        self,
        title: str,
        lines: Sequence[str],
        answers: Mapping[str, str],
        picture: Callable[[Brush], Block] | None = None,
    ) -> None:
        super().__init__(title, answers)
        self._text = joined([words(line) for line in lines])
        self._picture = picture

    def body(self) -> ComposeResult:
        """The picture and the text, which scroll together."""
        yield VerticalScroll(Static(id="picture", classes="drawn"), Static(self._text), id="page")

    def redraw(self) -> None:
        """Fit the buttons to the screen, and the picture to the room that is left."""
        super().redraw()
        width = max(self.size.width - 4, 8)
        room = self.size.height - 4 - len(self._text.wrap(self.app.console, width))
        drawn = fitted(self._picture, self.brush(width), room) if self._picture else []
        self.paint("picture", [*drawn, words("")] if drawn else [])


class Menu(Dialog):
    """A list to choose from. The result is the key of the entry chosen."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, title: str, entries: Mapping[str, str]) -> None:
        super().__init__(title, {"escape": "Back"})
        self._entries = entries

    def body(self) -> ComposeResult:
        """The list of entries."""
        yield OptionList(*map(words, self._entries.values()), id="page")

    def buttons(self) -> Sequence[Key]:
        """Those that move through the list and choose, and then the way back."""
        entries = self.query_one(OptionList)
        return [
            Key("up", "", entries.action_cursor_up),
            Key("down", "Move", entries.action_cursor_down),
            Key("enter", "Choose", entries.action_select),
            *super().buttons(),
        ]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Close the menu with the chosen entry's key."""
        self.dismiss(list(self._entries)[event.option_index])


class TextPrompt(Dialog):
    """Asks for a line of text. The result is what was typed, or empty for Escape."""

    AUTO_FOCUS = "Input"

    def __init__(self, title: str, lines: Sequence[str], leave: str = "Back") -> None:
        super().__init__(title, {"escape": leave})
        self._text = joined([words(line) for line in lines])

    def body(self) -> ComposeResult:
        """The explanation, and a field to type in."""
        yield VerticalScroll(Static(self._text), id="page")
        yield Input(max_length=MAX_TYPED)

    def buttons(self) -> Sequence[Key]:
        """Enter, which submits the text, and then the way back."""

        def submit() -> None:
            self.dismiss(self.query_one(Input).value.strip())

        return [Key("enter", "Done", submit), *super().buttons()]
