"""Starting a game, and carrying one on."""

from collections.abc import Mapping, Sequence
from functools import partial

from rummy.auditing.log_audit import LogAudit
from rummy.auditing.sources import audit
from rummy.coaching.choices import choice_at
from rummy.coaching.hints import strongest_bot
from rummy.errors import FileError, LibraryError, SetupError
from rummy.library.importing import import_audited
from rummy.library.library import LibraryOrPath, as_library
from rummy.library.store import HOSTED, RESUMABLE, Store
from rummy.model import chance
from rummy.model.events import GameEnded, HandEnded
from rummy.model.game_file import GameRef
from rummy.model.header_parts import Fork
from rummy.play.lineup import BOT_TIMEOUT, Lineup, Seat, check_timeout
from rummy.plugins.registry import installed
from rummy.records import log
from rummy.records.record import Record
from rummy.sessions.forks import continued, forked, shows_hidden_cards
from rummy.sessions.session import Session, open_session
from rummy.sessions.settings import SessionSettings


def start(
    game: GameRef,
    players: Sequence[Seat],
    *,
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    seed: int | None = None,
    secret: bytes | None = None,
    phrases: Sequence[str] = (),
    db: LibraryOrPath | None = None,
    paced: bool = False,
    hosted: bool = False,
    bot_timeout: float | None = None,
) -> Session:
    """Begin a game. A player is `human`, `human:NAME`, a bot's name or class, or `exec:COMMAND`.

    With `db`, every step is saved before it takes effect. Bots move and hands are dealt at once,
    unless the game is `paced`: then it waits for `advance` and `ready`. A `hosted` game is a paced
    one for people who are apart. Each adds a phrase first, and only a host may resume it.
    `bot_timeout` limits every bot's move; without it, only programs have a limit, of 10 seconds.
    A host who showed a commitment before the players were known gives its 32-byte `secret`.
    """
    for name, given in (("players", players), ("phrases", phrases)):
        if isinstance(given, str):
            raise SetupError(f"{name} is a list, as in {given[:80].split(',')}")
    if secret is not None and not (type(secret) is bytes and len(secret) == 32 and seed is None):
        raise SetupError("a secret is 32 random bytes, and takes the place of a seed")
    table = installed().new_game(game, variants, rules, len(players))
    lineup = Lineup.named(installed(), table, players, _program_timeout(bot_timeout))
    settings = _settings(db, paced, hosted, bot_timeout)
    secret = secret or chance.new_secret(seed)
    begin = partial(settings.new_game, table, lineup, secret, phrases, seed is not None)
    return open_session(lineup, settings, begin)


def resume(
    game: str | Record | None = None,
    *,
    db: LibraryOrPath,
    bots: Sequence[Seat] = (),
    paced: bool = False,
    hosted: bool = False,
    bot_timeout: float | None = None,
) -> Session:
    """Carry on a saved game: by its id or the start of it, or else the latest unfinished one.

    A log never starts a program or imports a class, so `bots` gives those again, in seat order.
    A game without its secret, such as a history, goes on as a new one from the same position.
    A `Record` is imported first. If the library has later moves, a practice game branches off.
    """
    timeout = _program_timeout(bot_timeout)
    settings = _settings(db, paced, hosted, bot_timeout)
    if not (store := settings.store):
        raise SetupError("db must name the library; rummy.Library() is the usual one")
    try:
        record, longer = _position(store, game, hosted)
        if record.finished:
            # Its bots are not needed, and may be gone.
            nobody = Lineup(installed(), record.game, timeout)
            return open_session(nobody, settings, lambda: (record, record.secret or b""))
        if not longer and store.is_hosted(record.id) and not hosted:
            raise LibraryError(
                f"game {record.id} is played in a browser or through another host; "
                "start `rummy serve`, or in Python pass hosted=True"
            )
        lineup = Lineup.resumed(installed(), record.game, record.header, bots, timeout)
    except BaseException:
        settings.leave()
        raise
    if longer:
        return open_session(lineup, settings, partial(_branched, store, record, longer))
    return open_session(lineup, settings, partial(_with_its_secret, store, record))


def retry(
    record: Record,
    *,
    hand: int | None = None,
    move: int | None = None,
    vs: Seat | None = None,
    db: LibraryOrPath | None = None,
    paced: bool = False,
    hosted: bool = False,
    bot_timeout: float | None = None,
) -> Session:
    """Play on from before a move, as a practice game. Cards not yet drawn are shuffled again.

    A person takes the seat that had to move. `vs` takes the others; without it, installed bots
    stay, and the strongest replaces anyone else.
    """
    choice = choice_at(record, hand, move)
    registry = record.registry
    able = registry.bot_names(record.game)
    seats = list[Seat]()
    for seat, player in enumerate(record.header.players, 1):
        if seat == choice.seat:
            seats.append("human" if player.bot else f"human:{player.name}")
        elif player.bot and player.bot.name in able:
            seats.append(vs or player.bot.name)
        else:
            seats.append(vs or strongest_bot(record.game, registry, or_any=True).name)
    lineup = Lineup.named(registry, record.game, seats, _program_timeout(bot_timeout))
    if sum(player.bot is None for player in lineup.players) > 1:
        raise SetupError("a practice game is played against bots")
    settings = _settings(db, paced, hosted, bot_timeout)
    if settings.store and choice.place.hand > record.concealed().hands:
        settings.store.mark_as_seen(record.id, "retry")
    return open_session(
        lineup, settings, lambda: settings.keep(*forked(record, choice, lineup.players))
    )


def _program_timeout(bot_timeout: float | None) -> float:
    return BOT_TIMEOUT if bot_timeout is None else check_timeout(bot_timeout)


def _settings(
    db: LibraryOrPath | None, paced: bool, hosted: bool, bot_timeout: float | None
) -> SessionSettings:
    library = None if db is None else as_library(db)
    store = None if library is None else Store(library)
    return SessionSettings(store, library is not db, paced or hosted, hosted, bot_timeout)


def _latest(store: Store, hosted: bool) -> str:
    if latest := store.latest(HOSTED if hosted else RESUMABLE):
        return latest
    raise LibraryError("there is no unfinished game; start one with `rummy play gin`")


def _position(store: Store, game: str | Record | None, hosted: bool) -> tuple[Record, str]:
    """Where to play on from, and the id of any stored game that has gone on from there."""
    if not isinstance(game, Record):
        return store.load(_latest(store, hosted) if game is None else store.resolve(game)), ""
    imported = import_audited(store, audit(game))
    if imported.id is None:
        raise FileError(f"game {game.id} cannot go on: {imported.problem}")
    stored = store.load(imported.id)
    if shows_hidden_cards(game.restore()):
        store.mark_as_seen(stored.id, "file")
    return (stored, "") if _steps_in(stored) == _steps_in(game) else (game, stored.id)


def _steps_in(record: Record) -> int:
    """Its moves, results and any resignation."""
    endings = sum(isinstance(event, HandEnded | GameEnded) for event in record.outline)
    return endings + sum(entry.move is not None for entry in record.entries)


def _branched(store: Store, record: Record, longer: str) -> tuple[Record, bytes]:
    match = record.restore()
    place = (match.hand, match.moves_made + 1) if match.turn else (match.hand + 1, 1)
    branch, secret = continued(record, record.header.players, Fork(longer, *place))
    store.add(branch, secret)
    return branch, secret


def _with_its_secret(store: Store, record: Record) -> tuple[Record, bytes]:
    secret = store.secret(record.id)
    if secret is None:
        successor, secret = continued(record, record.header.players)
        with store.writing():
            store.add(successor, secret)
            store.supersede(record, successor.id)
        return successor, secret
    if chance.commitment(secret) != record.header.commitment:
        raise LibraryError(f"the secret stored for game {record.id} is not the one committed to")
    if log.whole_lines(record.lines) < len(record.lines):
        problem = LogAudit(record, check_bots=False).run().problem
        raise LibraryError(f"game {record.id} is damaged: {problem}")
    return record, secret
