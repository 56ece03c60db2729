"""A game as one HTML file, which draws it with the page's own code and asks for nothing else."""

import html
import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

import rummy
from rummy import Card, Dealt, Playback, Presenter, Record, Voice
from rummy_plugins.web.encoding import encode
from rummy_plugins.web.frames import Grade, frames_of

_STATIC = files("rummy_plugins.web") / "static"
_ENTRY = "study/saved_game.js"
_IMPORT = re.compile(r'\bfrom "(\.[^"]+)"')
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">')

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{styles}</style>
<script type="importmap">{modules}</script>
<script type="application/json" id="game">{game}</script>
<script type="module">{start}</script>
</head>
<body>
<main id="page"><noscript><pre>{text}</pre></noscript></main>
<div id="flights"></div>
<p id="speech" class="unseen" role="status"></p>
</body>
</html>
"""


def page_of(record: Record, with_the_coach: bool) -> str:
    """A game's page: its score sheet, and a replay of each hand that has cards."""
    styles = _styles()
    modules = _modules()
    start = f'import "{_ENTRY}";'
    scripts = f"data: {_digest(modules)} {_digest(start)}"
    return _PAGE.format(
        policy=f"default-src 'none'; script-src {scripts}; style-src {_digest(styles)}",
        title=html.escape(f"{record.header.title}: {', '.join(record.header.names)}"),
        styles=styles,
        modules=modules,
        start=start,
        # No name can then close the script that holds it.
        game=encode(_page_data(record, with_the_coach)).decode().replace("<", "\\u003c"),
        text=html.escape(record.as_text()),
    )


def _page_data(record: Record, with_the_coach: bool) -> dict[str, object]:
    header, game = record.header, record.game
    match = record.restore()
    voice = Voice(header.names, Card.with_symbol)
    deals = [event for event in record.outline if isinstance(event, Dealt)]
    numbers = [number for number, dealt in enumerate(deals, 1) if not dealt.is_blank]
    hands = {}
    if numbers:
        playback = Playback(record, voice)
        hands = {number: frames_of(playback, number, None) for number in numbers}
    decisions = rummy.review(record, voice=voice).decisions if with_the_coach and numbers else []
    seats = range(1, game.rules.seats + 1)
    return {
        "id": record.id,
        "title": header.title,
        "day": (header.time or "")[:10],
        "about": record.about,
        "players": [voice.name(seat) for seat in seats],
        "sides": sorted({tuple(sorted({seat, *game.partners_of(seat)})) for seat in seats}),
        "columns": Presenter.of(game).score_sheet(match.public_events()),
        "winners": match.ending.winners if match.ending else (),
        "hands": hands,
        "grades": [Grade.of(each, voice) for each in decisions],
    }


@cache
def _styles() -> str:
    """Every style sheet of the site's page, in its order."""
    sheets = _STYLESHEET.findall((_STATIC / "index.html").read_text("utf-8"))
    return "".join((_STATIC / sheet).read_text("utf-8") for sheet in sheets)


@cache
def _modules() -> str:
    """An import map with the text of each module that is needed, under its path."""
    found: dict[str, str] = {}
    due = [_ENTRY]
    while due:
        path = due.pop()
        if path in found:
            continue
        source = (_STATIC / path).read_text("utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            source = source.replace(f'from "{relative}"', f'from "{imported}"')
            due.append(imported)
        found[path] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return json.dumps({"imports": found})


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
