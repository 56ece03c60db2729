"""Hooks and members that a game once ignored. A log from that time is judged without them."""

from typing import ClassVar

from rummy import Rules
from rummy_plugins.melding import RulebookGame
from rummy_plugins.melding.declaring.overrides import own_classes, own_members
from rummy_plugins.melding.parts.assembly import MOVE_OPTIONS

# These were methods of games with an open table alone.
OPEN_TABLE_METHODS = frozenset(
    {"check_start", "check_play", "counts", "lays", "may_put_off", "may_throw_back", "ways_to_play"}
)


class Amended(RulebookGame):
    """A subclass lists the members and the hooks that it did not follow in release 0.2."""

    _members_once_ignored: ClassVar[frozenset[str]] = frozenset()
    _hooks_once_ignored: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, rules: Rules) -> None:
        if not rules.is_amended:
            for hook in self._hooks_once_ignored:
                rules.hooks.ignore(hook)
            self._put_back_methods()
        super().__init__(rules)

    @classmethod
    def _ignored(cls, is_amended: bool) -> frozenset[str]:
        return frozenset() if is_amended else cls._members_once_ignored

    def _put_back_methods(self) -> None:
        released = type(self).__mro__[len(own_classes(type(self)))]
        for name in self._members_once_ignored & own_members(type(self)):
            if callable(method := getattr(released, name)):
                vars(self)[name] = method.__get__(self)

    @property
    def is_amended(self) -> bool:
        """Whether this table follows a hook, a member or a renamed move that it once ignored."""
        has_a_hook = any(hook in self.rules.hooks for hook in self._hooks_once_ignored)
        has_a_member = not self._members_once_ignored.isdisjoint(own_members(type(self)))
        has_a_renamed_move = any(
            issubclass(kind, usual) and kind.verb != usual.verb
            for kind in self._own_moves.values()
            for usual in MOVE_OPTIONS
        )
        return self.rules.is_amended and (has_a_hook or has_a_member or has_a_renamed_move)
