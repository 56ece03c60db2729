"""Checks that each bot in a log played what it chooses from its own view."""

from contextlib import suppress

from rummy.auditing.verdict import Check
from rummy.errors import IllegalMoveError, SetupError
from rummy.model.bots import Bot
from rummy.model.header_parts import Component
from rummy.model.move import Move
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.records.record import Record


class BotCheck:
    """The bots' part of a log's audit. `bots` has, by seat, those that can be asked again."""

    def __init__(self, record: Record, is_wanted: bool) -> None:
        self._record = record
        self.bots: dict[int, Bot] = {}
        self._moves_checked = 0
        self._is_possible = is_wanted and bool(record.secret)
        self._skipped: list[str] = []
        if not is_wanted:
            self._skipped.append("not asked for (use --bots)")
        elif not record.secret:
            self._skipped.append(
                "the bots' chance comes from the secret, which this log does not reveal"
            )
        for seat, player in enumerate(record.header.players, 1):
            self.seat(seat, player.bot)

    def seat(self, seat: int, bot: Component | None) -> None:
        """Check the seat's moves from now on against this bot, or note why that cannot be done."""
        self.bots.pop(seat, None)
        if bot is None or not self._is_possible:
            return
        named = f"p{seat} ({bot.name:.40})"
        try:
            version = self._record.require("bot", bot).version
        except SetupError:
            self._skipped.append(f"{named} is not an installed bot")
            return
        if version == bot.version:
            self.bots[seat] = self._record.registry.new_bot(bot.name, self._record.game)
        else:
            self._skipped.append(f"{named} played in version {bot.version:.40}, not {version}")

    def other_move(self, match: Match, seat: int, step: Step) -> Move | None:
        """What the seat's bot plays in place of a recorded step, or None if it agrees."""
        own = match.ask(self.bots[seat])
        with suppress(IllegalMoveError):
            if match.next_move(seat, own).events == step.events:
                self._moves_checked += 1
                return None
        return own

    def result(self, match: Match) -> Check:
        """How much was checked, given that no bot's move has differed."""
        header = self._record.header
        has_stand_ins = any(absence.bot for absence in match.absences)
        if not has_stand_ins and not any(player.bot for player in header.players):
            return Check("unchecked", "no bot played")
        checked = f"{self._moves_checked} bot moves are what the bots choose from their own views"
        skipped = list(dict.fromkeys(self._skipped))
        if self.bots and header.supplied_hands:
            skipped.append(f"the hands up to {header.supplied_hands} came from a history")
        if skipped:
            return Check("unchecked", "; ".join([*skipped, checked] if self.bots else skipped))
        return Check("passed", checked)
