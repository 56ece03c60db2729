"""The score pads that visitors keep, and what a page is told of one."""

import secrets
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rummy import HandEnded, Library, PadPrompt, Record, ScoreColumn, ScorePad, StaleGameError
from rummy_plugins.web.game_setup import Setup
from rummy_plugins.web.quotas import LISTED_GAMES, OPEN_PADS
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.visitors import Visitor


class KeptPad(NamedTuple):
    """A stored pad. Its `id` is its keeper's, and whoever has its `watch` code may look at it."""

    id: str
    game_id: str
    watch: str


class PadScene(Struct, frozen=True):
    """A score sheet as a page shows it.

    `version` changes whenever the sheet does. `prompt` is None once the game is over.
    """

    version: str
    title: str
    day: str
    players: Sequence[str]
    sides: Sequence[Sequence[int]]
    columns: Sequence[ScoreColumn]
    hands: int
    results: Sequence[Sequence[int]]
    winners: Sequence[int]
    void: bool
    about: Sequence[str]
    prompt: PadPrompt | None
    told: Sequence[str] = ()
    watch: str = ""


class _OpenPad(NamedTuple):
    pad: ScorePad
    scene: PadScene


class Pads:
    """The store of pads, for one thread at a time. Those in memory are only a cache."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._open: dict[str, _OpenPad] = {}

    def create(
        self, visitor: Visitor, setup: Setup, names: Sequence[str], day: date | None, running: bool
    ) -> str:
        """Store a blank sheet, and give its id."""
        pad = ScorePad(
            setup.reference,
            names,
            variants=setup.variants,
            rules=setup.rules,
            db=self._library,
            day=day,
            running=running,
        )
        kept = KeptPad(secrets.token_hex(8), pad.record.id, secrets.token_hex(12))
        with self._library.writing():
            pad.save()
            self._library.rows("INSERT INTO web_pads VALUES (?, ?, ?, ?)", [*kept, visitor.id])
        return kept.id

    def of(self, visitor: Visitor | None, most: int = LISTED_GAMES) -> list[KeptPad]:
        """A visitor's pads, the latest first."""
        query = """
            SELECT id, coalesce(successor, game_id), watch
            FROM web_pads LEFT JOIN successors USING (game_id)
            WHERE visitor = ? ORDER BY web_pads.rowid DESC LIMIT ?
        """
        keeper = visitor.id if visitor else None
        return [KeptPad(*row) for row in self._library.rows(query, [keeper, most])]

    def kept_by(self, visitor: Visitor | None, pad_id: str) -> KeptPad:
        """A pad of the visitor's. Somebody else's is refused just as one that does not exist."""
        query = "SELECT id, game_id, watch FROM web_pads WHERE id = ? AND visitor = ?"
        if found := self._library.rows(query, [pad_id, visitor.id if visitor else None]):
            return KeptPad(*found[0])
        raise RefusedError(404, "you keep no such score sheet", login_helps=True)

    def watched(self, code: str) -> KeptPad:
        """The pad that a link leads to."""
        query = "SELECT id, game_id, watch FROM web_pads WHERE watch = ?"
        if found := self._library.rows(query, [code]):
            return KeptPad(*found[0])
        raise RefusedError(404, "that link leads to no score sheet")

    def scene(self, kept: KeptPad) -> PadScene:
        """The sheet as the library has it now."""
        return self._opened(kept).scene

    def prompt(self, kept: KeptPad, hand: int) -> PadPrompt:
        """What to ask about a hand which is to be corrected."""
        return self._opened(kept).pad.prompt(hand)

    def change(
        self, kept: KeptPad, version: str, deed: Callable[[ScorePad], Sequence[str] | None]
    ) -> PadScene:
        """Do a `deed` to a pad, and give the sheet after it.

        The page must have seen the sheet as it is, so that nothing is entered twice.
        """
        pad, scene = self._opened(kept)
        try:
            if version != scene.version:
                raise StaleGameError("the sheet has changed; look at it before you enter this")
            told = deed(pad) or ()
        except StaleGameError as error:
            raise RefusedError(409, str(error)) from error
        self._open[kept.id] = _OpenPad(pad, _scene_of(pad))
        return replace(self.scene(kept), told=told)

    def _opened(self, kept: KeptPad) -> _OpenPad:
        """The pad from the cache, if that is up to date. The one used longest ago makes room."""
        record = self._library.load(kept.game_id)
        cached = self._open.pop(kept.id, None)
        if cached is None or cached.scene.version != _version_of(record):
            pad = ScorePad(record, db=self._library)
            cached = _OpenPad(pad, _scene_of(pad))
        self._open[kept.id] = cached
        if len(self._open) > OPEN_PADS:
            del self._open[next(iter(self._open))]
        return cached


def _version_of(record: Record) -> str:
    return f"{record.receipt}-{len(record.notes)}"


def _scene_of(pad: ScorePad) -> PadScene:
    record = pad.record
    return PadScene(
        version=_version_of(record),
        title=record.header.title,
        day=(record.header.time or "")[:10],
        players=pad.names,
        sides=list(pad.sides),
        columns=pad.sheet,
        hands=pad.hands,
        results=[event.points for event in record.outline if isinstance(event, HandEnded)],
        winners=pad.winners,
        void=record.is_void,
        about=record.about,
        prompt=None if pad.winners else pad.prompt(),
    )
