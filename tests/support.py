import io
import json
import os
import subprocess
import sys
from importlib import invalidate_caches
from pathlib import Path
from unittest.mock import patch

import pytest

from rummy import Library, Record, installed
from rummy.library.store import Store
from rummy.model import chance
from rummy.play.lineup import Lineup
from rummy.play.match import Match
from rummy.records import log
from rummy.records.log_writer import LogWriter, new_header
from rummy_cli.app import main

ROOT = Path(__file__).parent.parent
RUMMY = [sys.executable, "-m", "rummy_cli"]

KNOCKER = "2s 3s 4s 6c 6d 6h 8s 9s Kd 4h"
DEFENDER = "Qh Jc 9d 7c 5d 5s 2d 2c 2h Js"


def rummy(*arguments, typed="", status=0, **options):
    """Run the command in this process, or in one of its own if `subprocess.run` has options."""
    words = list(map(str, arguments))
    if options:
        streams = {"input": typed, "capture_output": True, "encoding": "utf-8"}
        done = subprocess.run([*RUMMY, *words], timeout=120, **streams, **options)
    else:
        done = _in_process(words, typed)
    assert ("Traceback" in done.stderr) == (status == 70), done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def _in_process(words, typed):
    given, out, errors = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for text in (typed, "", "")
    )
    streams = {"argv": ["rummy", *words], "stdin": given, "stdout": out, "stderr": errors}
    with patch.multiple(sys, **streams), patch.dict(os.environ), pytest.raises(SystemExit) as end:
        main()
    written = [stream.buffer.getvalue().decode() for stream in (out, errors)]
    return subprocess.CompletedProcess(words, end.value.code or 0, *written)


def rummy_json(*arguments, **options):
    return [json.loads(line) for line in rummy(*arguments, "--json", **options).stdout.splitlines()]


def hand_toml(*moves, dealt=(KNOCKER, DEFENDER), upcard="Ts", dealer=2, points=None):
    keys = {"dealer": dealer, "dealt": dealt, "upcard": upcard, "moves": moves}
    keys |= {"points": points} if points else {}
    return "[[hands]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def history_file(*hands, name="game.toml", players=("Ann", "Bob"), variants=(), rules=None):
    lines = ["format = 1", 'game = "gin"', f"players = {json.dumps(players, ensure_ascii=False)}"]
    lines += [f"variants = {json.dumps(variants)}", "[rules]"]
    lines += [f"{key} = {json.dumps(value)}" for key, value in (rules or {}).items()]
    path = Path(name)
    path.write_text("\n".join([*lines, *hands]), encoding="utf-8")
    return path


def new_match(players=("normal", "easy"), *, game="gin", seed=1, variants=(), rules=None):
    """A match that writes its log to `match.journal.lines`, and its bots."""
    registry = installed()
    table = registry.new_game(game, variants, rules, len(players))
    lineup, secret = Lineup.named(registry, table, players), chance.new_secret(seed)
    header = new_header(registry, table, lineup.players, secret, time="2026-01-02T03:04:05.000000Z")
    return Match(table, secret, LogWriter.starting(table, header)), lineup.bots


def played(players=("normal", "easy"), phrase=None, **options):
    match, bots = new_match(players, **options)
    if phrase:
        match.add_phrase(phrase)
    match.play_out(bots)
    return Record(match.journal.lines)


def stored(*records, secret=None):
    """Put games in the library as they are, with no audit."""
    with Library() as library:
        for record in records:
            Store(library).add(record, secret)


def log_file(lines, name="game.jsonl"):
    Path(name).write_bytes(b"".join(line + b"\n" for line in lines))
    return Path(name)


def as_dicts(record):
    return [json.loads(line) for line in record.lines]


def forged(dicts):
    """Edited lines with every number and hash made good again."""
    return log.continue_chain([], [log.Entry(line["event"], line.get("move")) for line in dicts])


def first(dicts, kind):
    return next(line for line in dicts if line["event"]["type"] == kind)


def install_plugin(folder, name, source, version="1.0"):
    """Lay out a package as pip would, for a process that has `folder` on its path."""
    module = name.replace("-", "_")
    info = folder / f"{module}.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (folder / f"{module}.py").write_text(source)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    (info / "entry_points.txt").write_text(f"[rummy]\n{name} = {module}\n")
    sys.modules.pop(module, None)
    invalidate_caches()
    installed.cache_clear()


def short_rules(game):
    """House rules under which a game is soon over."""
    return {
        "canasta": {"target": 300},
        "rummy500": {"target": 60},
        "contract": {"contracts": "S3 R4, S3 S3"},
        "manipulation": {"hands": 1},
        "three-thirteen": {"hands": 2},
        "romme": {"hands": 1},
        "shanghai": {"hands": 1},
        "phases": {"hands": 1},
        "hand-and-foot": {"hands": 1, "packs": 2, "hand-sizes": "7", "foot": 7, "opening": 30},
        "samba": {"hands": 1},
    }.get(game, {"target": 25})
