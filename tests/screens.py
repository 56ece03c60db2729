"""Drives the full-screen table as a person would, by what is on the screen."""

import asyncio
from contextlib import asynccontextmanager

import rummy
from rummy_cli.screen.app import TableApp
from rummy_cli.screen.dialogs import Dialog
from rummy_cli.screen.play import PlayScreen


def new_game(game="gin", players=("human:Ann", "normal"), variants=(), rules=None, seed=1):
    table = {"variants": variants, "rules": rules, "seed": seed}
    return rummy.start(game, players, **table, db=rummy.Library(), paced=True)


def resumed(game_id):
    return rummy.resume(game_id, db=rummy.Library(), paced=True)


def advice(session):
    """What `normal` would play for the seat on turn. Unlike a hint, it leaves no trace."""
    return session._match.ask(rummy.installed().new_bot("normal", session.game.name))


def play_until(session, is_reached=lambda move: False):
    """Play on until the end, or until the move that is right for seat 1 is one that is wanted."""
    while not session.finished:
        if session.advance():
            continue
        if session.turn is None:
            session.ready(*session.awaited)
        elif session.turn == 1 and is_reached(advice(session)):
            return
        else:
            session.play(session.turn, advice(session))


class Player:
    def __init__(self, pilot, table):
        self.pilot, self.app, self.table = pilot, pilot.app, table

    def lines(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(line.text for line in self.lines())

    @property
    def at_dialog(self):
        return isinstance(self.app.screen, Dialog)

    async def settle(self):
        async with asyncio.timeout(60):
            await self.pilot.pause(0)
            while self.app.is_running and self.app.screen is self.table:
                if self.table.awaits_a_move:
                    break
                await asyncio.sleep(0.005)
            await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
        await self.settle()

    async def click(self, spot):
        """Click where the screen shows a spot, such as `card 3` or `key k`."""
        for y, line in enumerate(self.lines()):
            x = 0
            for segment in line:
                if segment.style and segment.style.meta.get("spot") == spot:
                    await self.pilot.click(offset=(x, y))
                    return await self.settle()
                x += segment.cell_length
        raise AssertionError(f"no {spot} in\n{self.text}")

    async def point_at(self, place):
        hand = self.table.hand
        ahead = (place - hand.cursor) % len(hand.cards)
        behind = len(hand.cards) - ahead
        await self.press(*(["right"] * ahead if ahead < behind else ["left"] * behind))

    def action_for(self, move):
        fitting = [a for a in self.table.table.actions if f"{move} ".startswith(f"{a.move} ")]
        return max(fitting, key=lambda action: len(action.move), default=None)

    async def key_in(self, move):
        """By the move's own key or the cursor where there is one, and otherwise from the list."""
        action, actions = self.action_for(move), self.table.table.actions
        keys = {button.label: button.key for button in self.table.buttons()}
        if action is None:
            await self.press(":", *str(move), "enter")
        elif action.zone == "hand":
            await self.point_at(self.table.hand.cards.index(action.cards[0]))
            await self.press("enter")
        elif action.label in keys:
            await self.press(keys[action.label])
        else:
            await self.press("a", *["down"] * actions.index(action), "enter")
        if action and action.needs_a_look:
            await self.press("y")


@asynccontextmanager
async def piloted(screen, size=(80, 24)):
    async with TableApp(screen).run_test(size=size) as pilot:
        yield pilot
        # A real exit does this before it removes the widgets, and `run_test` does not.
        pilot.app.workers.cancel_all()


@asynccontextmanager
async def showing(screen, size=(80, 24)):
    async with piloted(screen, size) as pilot:
        await pilot.pause()
        player = Player(pilot, screen if isinstance(screen, PlayScreen) else None)
        await player.settle()
        yield player


def seated(session, size=(80, 24), ask_phrase=False):
    return showing(PlayScreen(session, ask_phrase, pace=0), size)
