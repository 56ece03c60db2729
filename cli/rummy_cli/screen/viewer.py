"""Steps through a saved game, with the review's verdict on each decision."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from textual.binding import Binding

from rummy import Card, Decision, Playback, Record, Review, RummyError, Voice, analyse, review
from rummy_cli.findings import analysis_lines, winning_chart
from rummy_cli.line.drawing import holdings
from rummy_cli.screen.base import FeltScreen
from rummy_cli.screen.dialogs import Notice
from rummy_cli.screen.text_blocks import joined, words
from rummy_cli.screen.zones import fitted, surroundings

_MESSAGE_LINES = 4
_ROLLOUTS, _ROLLED_OUT = 500, 5


class ViewerScreen(FeltScreen):
    """Seat None shows all cards. Once it is left, `retried` may have a hand and move to retry."""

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
        """Another seat's is left out, since the verdict on it may name their cards."""
        moment = self._playback.moments[at]
        found = self._decisions.get((moment.hand, moment.move))
        return found if found and self._seat in (None, found.seat) else None

    def redraw(self) -> None:
        playback, at = self._playback, self._at
        moment, table = playback.moments[at], playback.table(at, self._seat)
        whose = f"as {self._voice.name(self._seat)}" if self._seat else "all cards"
        self.paint("hand", [])
        self.paint("actions", [])
        if self._working:
            verdict = words(self._working, "#ffd54a")
        elif decision := self._decision(at):
            verdict = words(decision.verdict(self._voice), "#ffd54a" * decision.mistake)
        else:
            verdict = words("" if moment.move else self._summaries[self._seat or 0])
        message = joined([words(" ".join(playback.lines(at, self._seat)[:1]), "bold"), verdict])
        self.query_one("#message").styles.min_height = _MESSAGE_LINES
        room = self.size.height - 2
        room -= self.paint_scores(table, self._voice, f"Hand {moment.hand}.{moment.move}, {whose}")
        room -= max(_MESSAGE_LINES, self.paragraph("message", message))
        brush = self.brush(self.felt_width, table.wild)
        self.paint("zones", fitted(partial(surroundings, table.zones), brush, room))
        story = []
        for each in range(playback.start_of(moment.hand), at + 1):
            story += playback.lines(each, self._seat)
            if (decision := self._decision(each)) and decision.mistake:
                story.append(f"  ▲ Mistake: {decision.cost:.1f}")
        self.paint_story(story)

    def _go(self, at: int) -> None:
        self._at = min(max(at, 0), len(self._playback.moments) - 1)
        self.redraw()

    def action_step(self, by: int) -> None:
        self._go(self._at + by)

    def action_earlier_hand(self) -> None:
        moment = self._playback.moments[self._at]
        self._go(self._playback.start_of(moment.hand - (not moment.move)))

    def action_next_hand(self) -> None:
        self._go(self._playback.start_of(self._playback.moments[self._at].hand + 1))

    def action_next_mistake(self) -> None:
        """In a game whose moves have no costs, the next that the bot would not have made."""
        for at in (*range(self._at + 1, len(self._playback.moments)), *range(self._at)):
            found = self._decision(at)
            if found and (found.mistake or (found.cost is None and not found.agrees)):
                self._go(at)
                return

    def action_change_seat(self) -> None:
        self._seat = ((self._seat or 0) + 1) % (self._record.game.rules.seats + 1) or None
        self.redraw()

    def _place(self) -> tuple[int, int] | None:
        """The move on show, or else the next, that the seat in view made and the coach graded."""
        for at in range(self._at, len(self._playback.moments)):
            if decision := self._decision(at):
                return decision.hand, decision.move
        moment = self._playback.moments[self._at]
        return None if self._seat else (moment.hand, max(moment.move, 1))

    def action_retry(self) -> None:
        if place := self._place():
            self.retried = place
            self.dismiss()

    def action_analyse(self) -> None:
        if place := self._place():
            self.run_worker(self._analyse(*place), group="analysis", exclusive=True)

    async def _analyse(self, hand: int, move: int) -> None:
        job = partial(analyse, self._record, hand=hand, move=move, voice=self._voice)
        while True:
            self._working, answers = "Analysing.", {"escape": "Back"}
            ticker = self.set_interval(0.2, self.redraw)
            try:
                found = await asyncio.to_thread(job, track=self._while_open)
            except RummyError as error:
                lines = [f"No analysis: {error}."]
            else:
                lines = [*holdings(found.table, self._voice, found.seat, "The")]
                lines += analysis_lines(found, self._voice, max(self.size.width - 5, 20))
                answers |= {} if found.rollouts else {"o": "Play the best moves out"}
            finally:
                ticker.stop()
                self._working = ""
            notice = Notice(f"Hand {hand}, move {move}", lines, answers)
            if await self.app.push_screen_wait(notice) != "o":
                return
            job = partial(job, rollouts=_ROLLOUTS, top=_ROLLED_OUT)

    def _while_open(self, steps: Sequence[object]) -> Iterator[object]:
        """Shows the progress of rollouts, and stops them if the screen is left."""
        for done, step in enumerate(steps):
            if not self.is_attached or not self.app.is_running:
                raise RummyError("it was stopped")
            self._working = f"Playing out: {done / len(steps):.0%}."
            yield step

    def action_graph(self) -> None:
        lines: list[str] = []
        for player in self._found.players if self._found else ():
            if self._found and self._seat in (None, player.seat):
                lines += winning_chart(self._found, player.seat, self._voice, self.size.width - 5)
                lines += [player.describe(self._voice), player.describe_luck(self._voice), ""]
        self.app.push_screen(Notice("The game", lines or [self._summaries[0]], {"escape": "Back"}))
