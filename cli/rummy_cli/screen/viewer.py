"""Steps through a saved game, with the review's verdict on each decision."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text
from textual.binding import Binding

from rummy import Card, Decision, Playback, Record, Review, RummyError, Voice, analyse, review
from rummy_cli.findings import analysis_lines, winning_chart
from rummy_cli.line.drawing import holdings
from rummy_cli.screen.base import FeltScreen
from rummy_cli.screen.dialogs import Notice
from rummy_cli.screen.text_blocks import joined, words
from rummy_cli.screen.zones import fitted, surroundings

_MESSAGE_LINES = 4
_ROLLOUTS = 500
_MOVES_PLAYED_OUT = 5


class ViewerScreen(FeltScreen):
    """A saved game, as one seat saw it.

    Seat None shows all cards. Once it is left, `retried` may have a hand and move to retry.
    """

    BINDINGS = [
        Binding("left", "step(-1)", "Move", key_display="←→"),
        Binding("right", "step(1)", show=False),
        Binding("up", "earlier_hand", "Hand", key_display="↑↓"),
        Binding("down", "next_hand", show=False),
        Binding("m,M", "next_mistake", "Mistake"),
        Binding("a,A", "analyse", "Analyse"),
        Binding("r,R", "retry", "Retry"),
        Binding("g,G", "graph", "Graph"),
        Binding("v,V", "change_seat", "View"),
        Binding("c,C", "colours", show=False),
        Binding("q,Q,escape", "dismiss", "Leave"),
    ]

    def __init__(self, record: Record, seat: int | None, hand: int | None) -> None:
        super().__init__()
        self._record, self._seat = record, seat
        self._voice = Voice(record.header.names, Card.with_symbol)
        self._playback = Playback(record, self._voice)
        self._at = self._playback.start_of(hand or 1)
        self.retried: tuple[int, int] | None = None
        self._found: Review | None = None
        self._working = ""
        self._decisions: dict[tuple[int, int], Decision] = {}
        self._summaries = dict.fromkeys(range(record.game.rules.seats + 1), "Reviewing.")

    def on_mount(self) -> None:
        """Start the review, which goes on while the game is looked at."""
        self.run_worker(self._review())

    async def _review(self) -> None:
        try:
            found = await asyncio.to_thread(review, self._record, voice=self._voice)
        except RummyError as error:
            self._summaries = dict.fromkeys(self._summaries, f"No review: {error}.")
        else:
            self._found = found
            self._decisions = {(each.hand, each.move): each for each in found.decisions}
            self._summaries = {each.seat: each.describe(self._voice) for each in found.players}
            self._summaries[0] = " ".join(self._summaries.values())
        self.redraw()

    def _decision(self, at: int) -> Decision | None:
        """The graded decision at a moment, unless it is another seat's and may name their cards."""
        moment = self._playback.moments[at]
        found = self._decisions.get((moment.hand, moment.move))
        return found if found and self._seat in (None, found.seat) else None

    def redraw(self) -> None:
        """Draw the table at the present moment, with its verdict and the hand's moves so far."""
        playback, at = self._playback, self._at
        moment = playback.moments[at]
        table = playback.table(at, self._seat)
        whose = f"as {self._voice.name(self._seat)}" if self._seat else "all cards"
        self.paint("hand", [])
        self.paint("actions", [])
        lines = playback.lines(at, self._seat)
        message = joined([words(lines[0] if lines else "", "bold"), self._verdict()])
        self.query_one("#message").styles.min_height = _MESSAGE_LINES
        room = self.size.height - 2
        room -= self.paint_scores(table, self._voice, f"Hand {moment.hand}.{moment.move}, {whose}")
        room -= max(_MESSAGE_LINES, self.paragraph("message", message))
        brush = self.brush(self.fit_story(), table.wild)
        self.paint("zones", fitted(partial(surroundings, table.zones), brush, room))
        self.paint_story(self._story_of(moment.hand))

    def _verdict(self) -> Text:
        """Any work under way, or the verdict on the move, or at a deal the review's summary."""
        if self._working:
            return words(self._working, "#ffd54a")
        if decision := self._decision(self._at):
            return words(decision.verdict(self._voice), "#ffd54a" if decision.mistake else "")
        if self._playback.moments[self._at].move:
            return words("")
        return words(self._summaries[self._seat or 0])

    def _story_of(self, hand: int) -> list[str]:
        story = []
        for at in range(self._playback.start_of(hand), self._at + 1):
            story += self._playback.lines(at, self._seat)
            decision = self._decision(at)
            if decision and decision.mistake:
                story.append(f"  ▲ Mistake: {decision.cost:.1f}")
        return story

    def _go(self, at: int) -> None:
        self._at = min(max(at, 0), len(self._playback.moments) - 1)
        self.redraw()

    def action_step(self, by: int) -> None:
        """Go so many moves forward, or back."""
        self._go(self._at + by)

    def action_earlier_hand(self) -> None:
        """Go to this hand's deal, or from there to the deal before."""
        moment = self._playback.moments[self._at]
        hand = moment.hand if moment.move else moment.hand - 1
        self._go(self._playback.start_of(hand))

    def action_next_hand(self) -> None:
        """Go to the next deal."""
        self._go(self._playback.start_of(self._playback.moments[self._at].hand + 1))

    def action_next_mistake(self) -> None:
        """Go to the next mistake. Where moves have no costs, any but the coach's is one."""
        for at in (*range(self._at + 1, len(self._playback.moments)), *range(self._at)):
            found = self._decision(at)
            if found and (found.mistake or (found.cost is None and not found.agrees)):
                self._go(at)
                return

    def action_change_seat(self) -> None:
        """Look on as the next seat, and after the last with all cards open."""
        following = (self._seat or 0) + 1
        self._seat = following if following <= self._record.game.rules.seats else None
        self.redraw()

    def _place(self) -> tuple[int, int] | None:
        """The move on show, or else the next, that the seat in view made and the coach graded."""
        for at in range(self._at, len(self._playback.moments)):
            if decision := self._decision(at):
                return decision.hand, decision.move
        moment = self._playback.moments[self._at]
        return None if self._seat else (moment.hand, max(moment.move, 1))

    def action_retry(self) -> None:
        """Leave the viewer, with this move as the one to retry."""
        if place := self._place():
            self.retried = place
            self.dismiss()

    def action_analyse(self) -> None:
        """Rank the moves that were on offer here, in a dialog."""
        if place := self._place():
            self.run_worker(self._analyse(*place), group="analysis", exclusive=True)

    async def _analyse(self, hand: int, move: int) -> None:
        job = partial(analyse, self._record, hand=hand, move=move, voice=self._voice)
        while True:
            self._working = "Analysing."
            answers = {"escape": "Back"}
            ticker = self.set_interval(0.2, self.redraw)
            try:
                found = await asyncio.to_thread(job, track=self._while_open)
            except RummyError as error:
                lines = [f"No analysis: {error}."]
            else:
                lines = [*holdings(found.table, self._voice, found.seat, "The")]
                lines += analysis_lines(found, self._voice, max(self.size.width - 5, 20))
                if not found.rollouts:
                    answers["o"] = "Play the best moves out"
            finally:
                ticker.stop()
                self._working = ""
            notice = Notice(f"Hand {hand}, move {move}", lines, answers)
            if await self.app.push_screen_wait(notice) != "o":
                return
            job = partial(job, rollouts=_ROLLOUTS, top=_MOVES_PLAYED_OUT)

    def _while_open(self, steps: Sequence[object]) -> Iterator[object]:
        """Shows the progress of rollouts, and stops them if the screen is left."""
        for done, step in enumerate(steps):
            if not self.is_attached or not self.app.is_running:
                raise RummyError("it was stopped")
            self._working = f"Playing out: {done / len(steps):.0%}."
            yield step

    def action_graph(self) -> None:
        """Show the chance of winning through the game, and the luck, of each seat in view."""
        lines = self._charts(self._found) if self._found else []
        self.app.push_screen(Notice("The game", lines or [self._summaries[0]], {"escape": "Back"}))

    def _charts(self, found: Review) -> list[str]:
        lines = []
        for player in found.players:
            if self._seat in (None, player.seat):
                lines += winning_chart(found, player.seat, self._voice, self.size.width - 5)
                lines += [player.describe(self._voice), player.describe_luck(self._voice), ""]
        return lines
