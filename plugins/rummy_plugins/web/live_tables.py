"""The tables in memory. They are only a cache: any can be read from the library again.

Rules, bots and writes run in threads, so that the event loop always has a page to give.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from anyio.to_thread import run_sync

from rummy import Library, RummyError, StaleGameError
from rummy_plugins.web.hosted_table import HostedTable, Snapshot
from rummy_plugins.web.quotas import BOTS_AT_ONCE, STEPS_AT_ONCE
from rummy_plugins.web.refusals import RefusedError, refusal_for

T = TypeVar("T")

_IDLE_SECONDS = 300


class LiveTables:
    """The tables that are in use, and the threads in which they take their steps."""

    def __init__(self, library: Library, pace: float) -> None:
        self.pace = pace
        self.stepping = ThreadPoolExecutor(STEPS_AT_ONCE)
        self.thinking = ThreadPoolExecutor(BOTS_AT_ONCE)
        self._library = library
        self._tables: dict[str, LiveTable] = {}

    async def open(self, table_id: str) -> "LiveTable":
        """A table from memory, or else from the library. Reading one drops any that are idle."""
        if table_id not in self._tables:
            self._tables = {key: each for key, each in self._tables.items() if not each.is_idle}
            self._tables[table_id] = LiveTable(self, table_id)
        table = self._tables[table_id]
        await table.open()
        return table

    async def refresh(self, *table_ids: str) -> None:
        """Tell any of these that are in memory that their bookings have changed."""
        for table in [self._tables[each] for each in table_ids if each in self._tables]:
            try:
                await table.read_booking()
            except RummyError as error:
                refusal_for(error)  # Called only to log the fault.

    async def close(self) -> None:
        """Stop the bots, and wait for any step that is under way."""
        for table in self._tables.values():
            table.stop_bots()
        await run_sync(self.stepping.shutdown)
        await run_sync(self.thinking.shutdown)

    def read(self, table_id: str) -> tuple[HostedTable, Snapshot]:
        """Load a table from the library. This blocks, so it is for a thread."""
        table = HostedTable(self._library, table_id)
        return table, table.snapshot("")


class LiveTable:
    """A table as the event loop holds it: one change at a time, and bots that play on.

    Each of `watchers` is set when `snapshot` changes.
    """

    snapshot: Snapshot
    _table: HostedTable

    def __init__(self, tables: LiveTables, table_id: str) -> None:
        self.watchers: set[asyncio.Event] = set()
        self._tables, self._id = tables, table_id
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._fault = ""
        self._used = time.monotonic()

    @property
    def is_idle(self) -> bool:
        """Whether nobody watches the table or has used it lately, so that it can be dropped."""
        return not self.watchers and time.monotonic() - self._used > _IDLE_SECONDS

    async def open(self) -> None:
        """Read the table, unless that has been done, and count it as used."""
        self._used = time.monotonic()
        if not hasattr(self, "snapshot"):
            async with self._lock:
                if not hasattr(self, "snapshot"):
                    await self._read()

    def stop_bots(self) -> None:
        """Cancel the bots' play. They go on when the table is next read."""
        if self._bots:
            self._bots.cancel()

    async def read_booking(self) -> None:
        """Take in a change to the seats, and tell the watchers."""
        await self.open()
        await self.change(HostedTable.read_booking)

    async def retry(self) -> None:
        """If a fault has stopped the bots, read the table afresh so that they try again."""
        if self._fault:
            async with self._lock:
                await self._read()

    async def ask(self, question: Callable[[HostedTable], T]) -> T:
        """Answer a question that changes nothing, in a thread and between steps."""
        async with self._lock:
            return await run_sync(question, self._table)

    async def change(self, step: Callable[[HostedTable], T], *, thinks: bool = False) -> T:
        """Take one step at a time, then tell the watchers and wake the bots."""

        def carry_out() -> tuple[T, Snapshot]:
            return step(self._table), self._table.snapshot(self._fault)

        async with self._lock:
            try:
                pool = self._tables.thinking if thinks else self._tables.stepping
                result, snapshot = await asyncio.wrap_future(pool.submit(carry_out))
            except StaleGameError:
                await self._read()
                raise RefusedError(409, "the game has moved on elsewhere; reload it") from None
            self._publish(snapshot)
        return result

    async def _read(self) -> None:
        self._table, snapshot = await run_sync(self._tables.read, self._id)
        self._fault = ""
        self._publish(snapshot)

    def _publish(self, snapshot: Snapshot) -> None:
        self.snapshot, self._used = snapshot, time.monotonic()
        for watcher in self.watchers:
            watcher.set()
        if self._bots is None and snapshot.has_step_due:
            self._bots = asyncio.create_task(self._let_bots_play())

    async def _let_bots_play(self) -> None:
        try:
            while self.snapshot.has_step_due:
                await asyncio.sleep(self._tables.pace)
                await self.change(HostedTable.advance, thinks=True)
        except Exception as error:
            self._fault = str(refusal_for(error))
            self._bots = None
            await self.change(lambda table: None)  # The new snapshot tells the pages of the fault.
        else:
            self._bots = None
