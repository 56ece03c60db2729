"""What the first event of a log is made of: its plugins, its players and where it branched off."""

import msgspec


class Component(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A game, variant or bot, as a log names it."""

    name: str
    version: str
    package: str


class Player(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Who has a seat. `bot` is None for a person."""

    name: str
    bot: Component | None = None


class Fork(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where a practice game left the `game` that it came from: before that hand's `move`."""

    game: str
    hand: int
    move: int

    def __post_init__(self) -> None:
        if len(self.game) != 12 or self.game.strip("0123456789abcdef"):
            raise ValueError("a fork names its game by an id of 12 hexadecimal digits")
        if not (0 < self.hand < 10**6 and 0 < self.move < 10**6):
            raise ValueError("a fork's hand and move count from 1")
