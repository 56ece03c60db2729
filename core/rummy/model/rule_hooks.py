"""Calls a game's rule hooks on the variants that implement them."""

from collections.abc import Callable, Sequence
from typing import Any

import pluggy

from rummy.errors import PluginError, plugin_failure, unknown
from rummy.model.part import PROJECT, Part

Fault = Callable[[Any], str | None]


class RuleHooks:
    """The rule hooks of one table's variants, in the order that the variants were named.

    A hook marked `tryfirst` or `trylast` moves to that end.
    """

    def __init__(self, specs: type | None, variants: Sequence[Part]) -> None:
        self._chains: dict[str, list[pluggy.HookImpl]] = {}
        for variant in variants:
            for name, implementation in _implementations(specs, variant).items():
                self._chains.setdefault(name, []).append(implementation)
        for chain in self._chains.values():
            chain.sort(key=lambda each: each.trylast - each.tryfirst)

    def __contains__(self, hook: str) -> bool:
        """Whether any variant implements it."""
        return hook in self._chains

    def ignore(self, hook: str) -> None:
        """Ask no variant this hook, as a log's earlier rules did not."""
        self._chains.pop(hook, None)

    def changes(
        self, hook: str, arguments: dict[str, Any], fault: Fault | None = None
    ) -> list[tuple[str, Any]]:
        """Pass the first argument through each variant; list who changed it, and to what.

        `fault` says what is wrong with a value that a variant returned, or gives None.
        """
        changes = []
        subject = next(iter(arguments))
        for implementation in self._chains.get(hook, ()):
            before = arguments[subject]
            culprit = f"the variant {implementation.plugin_name!r}"
            try:
                after = implementation.function(*map(arguments.get, implementation.argnames))
                if after is None:
                    continue
                if isinstance(before, tuple | frozenset) and isinstance(after, list | set | tuple):
                    after = type(before)(after)
                if type(after) is type(before):
                    reason = fault(after) if fault else None
                else:
                    reason = f"it must be {type(before).__name__} or None"
            except Exception as error:
                raise plugin_failure(f"{culprit}, in {hook},", error) from error
            if reason:
                raise PluginError(f"{culprit} returned {after!r} from {hook}, but {reason}")
            if after != before:
                arguments[subject] = after
                changes.append((implementation.plugin_name, after))
        return changes

    def apply(self, hook: str, arguments: dict[str, Any], fault: Fault | None = None) -> Any:
        """The first argument as the last variant leaves it."""
        if hook in self._chains:
            self.changes(hook, arguments, fault)
        return next(iter(arguments.values()))


def _implementations(specs: type | None, variant: Part) -> dict[str, pluggy.HookImpl]:
    manager = pluggy.PluginManager(PROJECT)
    if specs is not None:
        manager.add_hookspecs(specs)
    found = register_checked(manager, variant, variant.name, f"the variant {variant.name!r}")
    return dict(found)


def register_checked(
    manager: pluggy.PluginManager, plugin: object, name: str, culprit: str
) -> list[tuple[str, pluggy.HookImpl]]:
    """List a plugin's hooks, refusing the mistakes that pluggy would pass in silence."""
    known = [hook for hook, caller in vars(manager.hook).items() if caller.has_spec()]
    try:
        manager.register(plugin, name)
        found = [
            (caller.name, implementation)
            for caller in manager.get_hookcallers(plugin) or ()
            for implementation in caller.get_hookimpls()
        ]
    except pluggy.PluginValidationError as error:
        reason = " ".join(str(error).split())
        for hook in known:
            if f"hook '{hook}'" in reason and (spec := getattr(manager.hook, hook).spec):
                reason += f"; {hook} is given {', '.join(spec.argnames) or 'nothing'}"
        raise PluginError(f"{culprit}: {reason}") from error
    finally:
        if manager.is_registered(plugin):
            manager.unregister(plugin)
    for hook, implementation in found:
        if hook not in known:
            raise PluginError(f"{culprit} implements an {unknown('hook', hook, known)}")
        if implementation.wrapper or implementation.hookwrapper:
            raise PluginError(f"{culprit}: {hook} must be a plain function, not a wrapper")
    for hook in set(known) - {hook for hook, _ in found}:
        if callable(getattr(plugin, hook, None)):
            raise PluginError(f"{culprit} defines {hook} without @hookimpl")
    return found
