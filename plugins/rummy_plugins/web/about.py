"""A table's rules in words, for someone who has yet to sit down."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from rummy import Game, differences
from rummy_plugins.web.game_files import file_of_table, text_of


class Difference(Struct, frozen=True):
    """How `game` differs from the one that it `starts_from`. With no `game`, the table does."""

    game: str | None
    starts_from: str
    sentences: list[str]


class Subject(Struct, frozen=True):
    """The rules under one heading. The game's own choices have none."""

    heading: str
    sentences: list[str]


class Download(Struct, frozen=True):
    """A game's file, for the page to save."""

    name: str
    text: str


class About(Struct, frozen=True):
    """What a page shows of a table's rules.

    There is no `file` for a game that is code and is played as it stands.
    """

    summary: str
    differences: list[Difference]
    primer: Sequence[str]
    rules: list[Subject]
    file: Download | None


def about_of(game: Game[Any, Any]) -> About:
    """All that there is to read of a table's rules."""
    file = file_of_table(game)
    download = Download(f"{file.name}.toml", text_of(file)) if file else None
    return About(game.summary, differences_of(game), primer_of(game), _subjects(game), download)


def primer_of(game: Game[Any, Any]) -> Sequence[str]:
    """The sentences that teach a game. One that has no primer is taught by its overview."""
    return game.primer or re.split(r"(?<=\.) ", game.overview or game.summary)


def differences_of(game: Game[Any, Any]) -> list[Difference]:
    """The table's own changes, if it has any, and then those of each file."""
    found = []
    later = None
    for name, sentences in differences(game).items():
        if later or sentences:
            found.append(Difference(later, name, sentences))
        later = name
    return found


def _subjects(game: Game[Any, Any]) -> list[Subject]:
    rules, idle = game.rules, game.idle_options()
    variants = [f"{each.name.capitalize()}: {each.summary}" for each in rules.variants]
    in_force = [option for option in rules.listed() if option.name not in idle]
    subjects = [
        Subject(heading, [option.sentence(rules[option.name]) for option in options])
        for heading, options in groupby(in_force, key=lambda option: option.subject)
    ]
    return [*subjects, Subject("Variants", variants)] if variants else subjects
