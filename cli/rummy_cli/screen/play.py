"""Conducts a session on the screen: deals, bots, hand-overs, showdowns and the end."""

import asyncio
from enum import Enum, auto
from pathlib import Path

from msgspec.structs import replace

from rummy import (
    IllegalMoveError,
    Library,
    NotationError,
    RummyError,
    Scene,
    Session,
    SetupError,
    Voice,
    retry,
)
from rummy_cli.findings import sheet_lines
from rummy_cli.line.console import as_sentence
from rummy_cli.screen.dialogs import Notice, TextPrompt
from rummy_cli.screen.seat import SeatScreen
from rummy_cli.screen.text_blocks import Block, flow, words
from rummy_cli.screen.viewer import ViewerScreen
from rummy_cli.screen.zones import Brush, surroundings
from rummy_cli.skipping import skip_to_the_end

_RESIGNING = {"y": "Resign", "escape": "Play on"}


class _Request(Enum):
    """What a player may ask for in place of a move."""

    HINT = auto()
    TAKE_BACK = auto()
    RESIGN = auto()


class PlayScreen(SeatScreen):
    """Plays a session, and any rematch, with `pace` seconds before each move of a bot.

    Only `_conduct` changes the session, so a thread that it waits for has that to itself.
    """

    def __init__(
        self, session: Session, ask_phrase: bool, pace: float, db: Path | None = None
    ) -> None:
        super().__init__(session)
        self._ask_phrase = ask_phrase
        self._pace = pace
        self._db = db
        self.viewer = _sole_person(session)
        self._taught_hand: tuple[str, int] | None = None
        self._answer: asyncio.Future[str | _Request] | None = None

    @property
    def awaits_a_move(self) -> bool:
        """Whether the screen is ready for a person's move just now."""
        return self._answer is not None and not self._answer.done()

    def on_mount(self) -> None:
        """Start to conduct the game."""
        self.run_worker(self._conduct())

    def on_unmount(self) -> None:
        """Close the session, which ends any outside bots."""
        # Leaving waits for the threads, and one may be waiting for a program.
        self.session.close()

    async def _conduct(self) -> None:
        try:
            while await self._play_game():
                session = await self._next_game()
                if session is None:
                    break
                self.session = session
                self.viewer = _sole_person(session)
                self.voice = session.voice = Voice(session.names, self.voice.card)
        except RummyError as error:
            self.app.exit(error)
        else:
            self.app.exit()

    async def _play_game(self) -> bool:
        """Conduct one game, and say whether the players stayed to its end."""
        session = self.session
        if self._ask_phrase and session.stage == "phrase":
            await self._add_phrase()
        self.news = " ".join(session.scene(self.viewer).news[-2:])
        while not self.session.finished:
            session = self.session  # Taking a move back puts another in its place.
            seat, seq = session.turn, session.seq
            if seat is None:
                if session.stage == "showdown" and not await self._show_down():
                    return False
                if not (session.finished or session.advance()):
                    session.ready(*session.awaited)
                self.news = " ".join(session.story(None))
            elif not session.awaited:
                await self._let_bot_play(seat)
            else:
                await self._hand_over(seat)
                await self._let_person_play(seat)
                if session is self.session and session.turn != seat:
                    self.news = " ".join(session.story(None, seq)[-2:])
        return await self._show_down()

    def _refresh(self, waiting: str = "") -> None:
        """Show the session as it stands. With words for what is `waiting`, no move is offered."""
        session = self.session
        header = session.record.header
        title = f"{header.title}, practice" if header.is_practice else header.title
        self.lead = f"{title}, hand {session.hand}"
        self.waiting = waiting
        self.story = session.story(self.viewer)
        table = session.table(self.viewer)
        self.lay(replace(table, prompt="", actions=(), forms=()) if waiting else table)

    async def _add_phrase(self) -> None:
        commitment = self.session.record.header.commitment
        lines = [f"The game has committed to its secret:\n{commitment}", ""]
        heading, leave = "A phrase to mix into the deals", "No phrase"
        while phrase := await self.app.push_screen_wait(TextPrompt(heading, lines, leave)):
            try:
                return self.session.add_phrase(phrase)
            except SetupError as error:
                lines[-1] = f"That will not do: {error}."
        return None

    async def _let_bot_play(self, seat: int) -> None:
        session, seq = self.session, self.session.seq
        while session.turn == seat and not session.awaited:
            self._refresh(f"{self.voice.name(seat)} is thinking.")
            await asyncio.sleep(self._pace)
            await asyncio.to_thread(session.advance)
            self.news = " ".join(session.story(self.viewer, seq)[-3:])

    def _hide_shared_hand(self) -> None:
        if len(self.session.people) > 1:
            self.viewer = None
        self._refresh(" ")

    async def _hand_over(self, seat: int) -> None:
        if seat != self.viewer:
            self._hide_shared_hand()
            name = self.voice.name(seat)
            lines = self.session.scene(None).news
            answers = {"space": f"I am {name}: show my cards", "q": "Quit"}
            if await self.app.push_screen_wait(Notice(f"Pass to {name}", lines, answers)) == "q":
                self.app.exit()
                await asyncio.Future()  # Wait to be cancelled, so that the cards never show.
            self.viewer = seat

    async def _let_person_play(self, seat: int) -> None:
        self._refresh()
        if self._is_teaching:
            await self._give_hint(seat)
            self.redraw()
        while True:
            self._answer = asyncio.Future()
            if await self._carry_out(seat, await self._answer):
                return
            self.redraw()

    async def _carry_out(self, seat: int, answer: str | _Request) -> bool:
        """Act on a person's answer, and say whether the game has moved on."""
        if answer is _Request.HINT:
            await self._give_hint(seat)
            return False
        if answer is _Request.RESIGN:
            return await self._resigns(seat)
        try:
            if answer is _Request.TAKE_BACK:
                return await self._takes_back()
            self.session.play(seat, answer)
        except (NotationError, IllegalMoveError) as error:
            lead = "Not understood" if isinstance(error, NotationError) else "Not allowed"
            self.remark = f"{lead}: {as_sentence(error)}"
            return False
        return True

    async def _resigns(self, seat: int) -> bool:
        question = Notice("Resign?", ["It counts as a loss."], _RESIGNING)
        if await self.app.push_screen_wait(question) != "y":
            return False
        self.session.retire(seat)
        return True

    async def _takes_back(self) -> bool:
        lines = [
            "This game is kept as it stands. You go on in a practice game, which has no rating."
        ]
        if not self.session.record.header.is_practice and len(self.session.people) == 1:
            answers = {"y": "Take it back", "escape": "Play on"}
            if not await self.app.push_screen_wait(Notice("Take back your move?", lines, answers)):
                return False
        self.session = self.session.take_back()
        self.news = "Your move is taken back. This is a practice game."
        return True

    async def _give_hint(self, seat: int) -> None:
        self._refresh("The coach is thinking.")
        try:
            hint = await asyncio.to_thread(self.session.hint, seat, teach=self._is_teaching)
        except SetupError as error:
            self._refresh()
            self.remark = f"No hint: {error}."
        else:
            self._refresh()
            for rule in hint.lesson:
                notice = Notice("How to play", [self.voice.move(rule)], {"space": "Got it"})
                await self.app.push_screen_wait(notice)
            self.remark, self.hinted = hint.text, hint.action
            self.hand.point_at(hint.cards)

    @property
    def _is_teaching(self) -> bool:
        return self._taught_hand == (self.session.id, self.session.hand)

    def teach(self) -> None:
        """Give a hint now, and one with its rules before each later move of this hand."""
        self._taught_hand = self.session.id, self.session.hand
        self.make(_Request.HINT)

    def make(self, move: str | _Request) -> None:
        """Hand an answer to `_conduct`. It is dropped if none is awaited."""
        if self._answer and self.awaits_a_move:
            self._answer.set_result(move)

    def action_hint(self) -> None:
        """Ask for the coach's move."""
        self.make(_Request.HINT)

    def action_take_back(self) -> None:
        """Ask to take the last move back."""
        self.make(_Request.TAKE_BACK)

    def action_resign(self) -> None:
        """Ask to give the game up."""
        self.make(_Request.RESIGN)

    async def _show_down(self) -> bool:
        """Show how a hand ended, and say whether the players stay."""
        session = self.session
        self._hide_shared_hand()
        zones = [zone for zone in self.table.zones if zone.kind in ("hand", "melds")]
        lines = session.scene(self.viewer).news
        # Not Enter, which a player may still be pressing from their discard.
        answers = {"space": "Score sheet" if session.finished else "Next hand", "q": "Quit"}
        if session.awaited and session.may_skip(session.awaited[0]):
            lines = [*lines, "You are out of the game."]
            answers["e"] = "Skip to the end"

        def picture(brush: Brush) -> Block:
            return surroundings(zones, brush._replace(wild=self.table.wild))

        key = await self.app.push_screen_wait(
            Notice(f"Hand {session.hand}", lines, answers, picture)
        )
        if key == "e":
            await asyncio.to_thread(skip_to_the_end, session)
        return key in ("space", "e")

    async def _next_game(self) -> Session | None:
        """Show the score sheet, and give the rematch or retry that is asked for, if any."""
        session, record = self.session, self.session.record
        winners = " and ".join(map(self.voice.name, session.winners)) or "Nobody"
        scene = session.scene(None)
        lead = f"{self.voice.name(scene.resigned)} resigned. " if scene.resigned else ""
        lines = [f"{lead}{winners} won the game.", f"Receipt: {record.receipt}", ""]
        lines += self._score_sheet(scene, self.size.width - 4)
        answers = {"r": "Rematch", "v": "Review", "q": "Quit"}
        while (key := await self.app.push_screen_wait(Notice("Game over", lines, answers))) == "v":
            viewer = ViewerScreen(record, self.viewer, None)
            await self.app.push_screen_wait(viewer)
            if viewer.retried:
                hand, move = viewer.retried
                return retry(record, hand=hand, move=move, db=Library(self._db).path, paced=True)
        return session.rematch() if key == "r" else None

    def _score_sheet(self, scene: Scene, width: int) -> list[str]:
        names = [self.voice.name(seat) for seat in range(1, len(self.session.names) + 1)]
        sheet = sheet_lines(scene.sheet, names, width)
        columns = [[words(line) for line in (*lines, "")] for lines in sheet]
        return [line.plain for line in flow(columns, width, 3)]


def _sole_person(session: Session) -> int | None:
    return session.people[0] if len(session.people) == 1 else None
