"""What the six games offered to subclasses before they shared a rulebook, and still do.

There are no rules here. Each method hands on to the part of the kit that has its rule, and that
part calls it back, so that an override is obeyed.
"""

from rummy_plugins.released.base import Basic, Manipulation, Rummy500
from rummy_plugins.released.canasta import WILD, Canasta, Side, Terms
from rummy_plugins.released.contract import ContractRummy
from rummy_plugins.released.indian import Indian

__all__ = [
    "WILD",
    "Basic",
    "Canasta",
    "ContractRummy",
    "Indian",
    "Manipulation",
    "Rummy500",
    "Side",
    "Terms",
]
