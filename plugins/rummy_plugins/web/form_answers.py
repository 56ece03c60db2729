"""A host's answers so far, and the nearest table to them that can be played."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct

from rummy import Game, GameFile, PluginError, Rules, SetupError, installed
from rummy_plugins.web.game_setup import Value, installed_game

_SETTING = re.compile(r"(?:^|[ (])([a-z][a-z0-9-]*)=")
_CONTRADICTION = re.compile(r"(.+?) contradicts (.+?): (.+)")


class FormAnswers(Struct, frozen=True, forbid_unknown_fields=True):
    """A game being set up: what a host has chosen on the form so far.

    `rules` are in the order in which they were given.
    With `own`, the game is one that the visitor has kept, and the rest changes it for one table.
    With `editing`, the rest takes the place of what that game's file says.
    """

    game: str
    own: bool = False
    editing: bool = False
    variants: Annotated[tuple[str, ...], Meta(max_length=50)] = ()
    rules: dict[str, Value] = {}
    players: int | None = None

    @property
    def is_own(self) -> bool:
        """Whether `game` names one of the visitor's."""
        return self.own or self.editing

    def start(self, file: GameFile | None) -> str | GameFile:
        """The game that the answers change. `file` is the visitor's own, if `game` names that."""
        if file is None:
            return installed_game(self.game)
        return start_of(file) if self.editing else file


def start_of(file: GameFile) -> str | GameFile:
    """The game that a file starts from."""
    return file.base or installed_game(file.game)


def usual_rules(start: str | GameFile, variants: Iterable[str], players: int | None) -> Rules:
    """A table with no house rules, for the usual number if it cannot seat these `players`."""
    kind = installed().game_class(start)
    named = [installed().find("variant", name, kind) for name in variants]
    chosen = list(dict.fromkeys([*kind.file_variants, *named]))
    rules = Rules(kind, chosen)
    return Rules(kind, chosen, None, players) if players in rules.seat_counts else rules


def _seats_more(file: GameFile) -> bool:
    """Whether a file is for a number of players that the game it starts from is not."""
    usual_counts = usual_rules(start_of(file), file.variants, None).seat_counts
    return any(count not in usual_counts for count in file.players)


class Trial:
    """A host's answers, tried out.

    `game` has as many of their rules as go together, which are those `in_use`.
    The others are `unused`, as they would decide nothing, or else have `problems`. Those are
    sentences, under the name of each option that could put them right.
    """

    def __init__(self, answers: FormAnswers, file: GameFile | None) -> None:
        start = answers.start(file)
        if file and answers.editing and _seats_more(file):
            start = GameFile(file.name, file.game, players=file.players, base=file.base)
        self._kind = installed().game_class(start)
        self.usual = usual_rules(start, answers.variants, answers.players)
        self.unused: list[str] = []
        self.problems: dict[str, str] = {}
        self.in_use = self._readable(answers.rules)
        self.game = self._settle()

    def game_with(self, rules: Mapping[str, Value]) -> Game[Any, Any]:
        """The same table with other house rules."""
        # The registry would refuse a file that cannot seat so many without these rules.
        with PluginError.blaming(f"the game {self._kind.name!r}"):
            game = self._kind(Rules(self._kind, self.usual.variants, rules, self.usual.seats))
            game.check_setup()
            return game

    def _readable(self, given: Mapping[str, Value]) -> dict[str, Value]:
        """The rules whose values can be read. The rest become `unused` or `problems`."""
        found = {}
        for name, value in given.items():
            if name not in self.usual.options or name in self.usual.replaced:
                self.unused.append(name)
                continue
            try:
                found[name] = self.usual.options[name].read(value)
            except SetupError as error:
                reason = str(error).removeprefix(f"in {name}, ")
                self.problems[name] = re.sub(f"^{re.escape(name)} ", "this ", reason)
        return found

    def _settle(self) -> Game[Any, Any]:
        """Narrow `in_use` to rules that can be played, and account for each that is left out."""
        given = dict(self.in_use)
        game, refusals = self._leave_out_until_playable()
        # One that was left out on a guess may be innocent.
        for name in list(refusals)[:-1]:
            if fuller := self._playable(self.in_use | {name: given[name]}):
                game = fuller
                self.in_use[name] = given[name]
                del refusals[name]
        self._account_for(refusals, game.idle_options())
        return game

    def _leave_out_until_playable(self) -> tuple[Game[Any, Any], dict[str, str]]:
        """The game that is left, and the refusal for which each rule was left out, in order."""
        refusals: dict[str, str] = {}
        while True:
            try:
                return self.game_with(self.in_use), refusals
            except SetupError as error:
                if not self.in_use:
                    raise SetupError(next(iter(refusals.values()), str(error))) from error
                name = self._to_leave_out(str(error))
                refusals[name] = str(error)
                del self.in_use[name]

    def _account_for(self, refusals: Mapping[str, str], idle: Mapping[str, str]) -> None:
        all_are_idle = refusals.keys() <= idle.keys()
        for name, refusal in refusals.items():
            # A rule may be idle only because one that it needs was left out after it.
            reason = refusal.partition(": ")[2]
            if all_are_idle or (reason and reason in idle.get(name, "")):
                self.unused.append(name)
            else:
                self._blame(name, refusal)

    def _to_leave_out(self, refusal: str) -> str:
        """The rule that a refusal most likely blames, or else the latest that was given."""
        settings: list[str] = _SETTING.findall(refusal)
        named = [name for name in settings if name in self.in_use]
        # Of two that take each other's place, the later answer stands.
        for name in self.in_use:
            game = self._without(name) if name in named else None
            if game and name in game.idle_options():
                return name
        if named:
            return named[0]
        latest_first = list(reversed(self.in_use))
        suspects = [name for name in latest_first if name in re.findall("[a-z0-9-]+", refusal)]
        return next(filter(self._without, suspects), latest_first[0])

    def _without(self, name: str) -> Game[Any, Any] | None:
        return self._playable({key: value for key, value in self.in_use.items() if key != name})

    def _playable(self, rules: Mapping[str, Value]) -> Game[Any, Any] | None:
        with suppress(SetupError):
            return self.game_with(rules)
        return None

    def _blame(self, left_out: str, refusal: str) -> None:
        """Put a refusal among the `problems`, and a contradiction under both of its options."""
        if found := _CONTRADICTION.fullmatch(refusal):
            one, other, reason = found.groups()
            for side, opposite in ((one, other), (other, one)):
                name = side.partition("=")[0]
                if name in self.usual.options:
                    said = f"This does not go with {self._in_words(opposite)}: {reason}."
                    self.problems.setdefault(name, said)
            refusal = f"{self._in_words(one)} does not go with {self._in_words(other)}: {reason}."
        self.problems.setdefault(left_out, refusal)

    def _in_words(self, side: str) -> str:
        """One side of a contradiction, which may be a setting such as `runs=none`."""
        name, equals, value = side.partition("=")
        if equals and (option := self.usual.options.get(name)):
            with suppress(SetupError):
                return f"“{option.sentence(option.read(value)).removesuffix('.')}”"
        return side
