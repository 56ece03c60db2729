"""The opening menu. Its result is the command line that does what was chosen."""

from typing import Any

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.strip import Strip
from textual.widgets import Button, Input, Label, OptionList, Select, SelectionList, Static

from rummy import Game, Listing, RummyError, Voice, installed
from rummy_cli.saved_games import open_library
from rummy_cli.screen.base import BaseApp
from rummy_cli.screen.text_blocks import words

_GAMES_OFFERED = 4


class Ticks(SelectionList[str]):
    """A list of tick boxes that can be read without colour.

    Textual's own draws an X in every box, and tells them apart by colour alone.
    """

    def render_line(self, y: int) -> Strip:
        """Textual's line, with `[x]` or `[ ]` in place of its box."""
        line = super().render_line(y)
        index = self.scroll_offset.y + y
        if index >= self.option_count:
            return line
        mark = "[x]" if self.get_option_at_index(index).value in self.selected else "[ ]"
        segments = list(line)
        return Strip([Segment(mark, segments[3].style), *segments[3:]])


class OpeningMenu(BaseApp[list[str]]):
    """Offers the unfinished games, and a form for a new one."""

    BINDINGS = [("escape", "quit", "Quit"), ("q", "quit", "Quit")]

    def __init__(self, unfinished: list[Listing]) -> None:
        super().__init__()
        self._unfinished = unfinished

    def compose(self) -> ComposeResult:
        """The games to resume, then the pickers, the variants and the Deal button."""
        yield Static("rummy-engine", id="scores")
        with VerticalScroll(id="page", can_focus=False):
            if self._unfinished:
                yield Label("Resume", classes="heading")
                yield OptionList(*map(words, map(_describe, self._unfinished)), compact=True)
            yield Label("New game", classes="heading")
            with Grid(id="pickers"):
                for label, picker in (
                    ("Game", _picker("game", installed().game_names())),
                    ("Players", _picker("seats", ["2"])),
                    ("Opponent", _picker("bot", ["random"])),
                    ("Target", Input(id="target", type="integer", max_length=9, compact=True)),
                ):
                    yield Label(label)
                    yield picker
            yield Ticks(compact=True)
            yield Button("Deal", id="deal", variant="warning", compact=True)
        yield Static(id="message")
        yield Static("Tab Next  Enter Choose  Space Tick a variant  Esc Quit", id="keys")

    def on_mount(self) -> None:
        """Put the focus where Enter resumes the latest game, or else deals."""
        self.query("OptionList" if self._unfinished else "#deal").first().focus()

    def _chosen(self, name: str) -> str:
        return str(self.query_one(f"#{name}", Select).value)

    def on_select_changed(self, event: Select.Changed) -> None:
        """When another game is chosen, offer its bots and variants."""
        if event.select.id != "game":
            return
        game = self._chosen("game")
        self._offer("bot", installed().bot_names(game), "normal")
        variants = self.query_one(SelectionList).clear_options()
        variants.add_options(
            (words(f"{name}: {variant.summary}"), name)
            for name, variant in installed().of_kind("variant", game).items()
        )
        variants.display = bool(variants.option_count)
        variants.highlighted = 0 if variants.display else None
        self.query_one(Input).clear()
        self.on_selection_list_selected_changed()

    def on_selection_list_selected_changed(self) -> None:
        """Offer the seats, bots and target that suit the ticked variants."""
        if game := self._try_game({}, None):
            counts = [str(count) for count in game.rules.seat_counts]
            self._offer("seats", counts, str(game.rules.seats))
            bots = installed().bot_names(game)
            chosen = self._chosen("bot")
            self._offer("bot", bots, chosen if chosen in bots else "normal")
            target = self.query_one(Input)
            target.placeholder = str(game.rules.get("target") or "")
            target.disabled = "target" not in game.rules

    def _offer(self, name: str, choices: list[str], usual: str) -> None:
        picker = self.query_one(f"#{name}", Select)
        picker.set_options((choice, choice) for choice in choices)
        picker.value = usual if usual in choices else choices[0]

    def _try_game(self, rules: dict[str, str], seats: int | None) -> Game[Any, Any] | None:
        """The game as chosen, if it can be played. The message describes it, or says why not."""
        message = self.query_one("#message", Static)
        variants = self.query_one(SelectionList)
        try:
            game = installed().new_game(self._chosen("game"), variants.selected, rules, seats)
        except RummyError as error:
            message.update(words(f"That cannot be played: {error}.", "#ffd54a"))
            return None
        ticked = ", ".join(variant.name for variant in game.rules.variants)
        said = f"{game.summary} Variants: {ticked}." if ticked else game.summary
        for variant in game.rules.variants:
            said += "".join(f" But {each}." for each in game.rules.overrides(variant))
        message.update(words(said))
        return game

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Leave with the command that resumes the chosen game."""
        self.exit(["resume", self._unfinished[event.option_index].id])

    def on_input_submitted(self) -> None:
        """Enter in the target's field deals, as the button does."""
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        """Leave with the command that starts the new game, if it can be played."""
        target = self.query_one(Input).value
        seats = int(self._chosen("seats"))
        if game := self._try_game({"target": target} if target else {}, seats):
            players = ",".join(["human", *[self._chosen("bot")] * (seats - 1)])
            variants = [f"--variant={variant.name}" for variant in game.rules.variants]
            rules = [f"--rule=target={target}"] if target else []
            self.exit(["play", game.name, f"--players={players}", *variants, *rules])


def _picker(name: str, choices: list[str]) -> Select[str]:
    return Select.from_values(choices, id=name, allow_blank=False, compact=True)


def _describe(listing: Listing) -> str:
    rules = " ".join([listing.game, *listing.variants])
    return (
        f"{(listing.started or '')[:10]}  {rules}: {Voice(listing.players).scores(listing.totals)}"
    )


def choose_command() -> list[str]:
    """Show the menu, and give the arguments for `rummy`, or none if the player quits."""
    with open_library(None) as library:
        unfinished = library.games(resumable=True, limit=_GAMES_OFFERED)
    return OpeningMenu(unfinished).run() or []
