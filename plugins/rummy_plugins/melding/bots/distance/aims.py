"""What a seat's hand has to become, under the rules in force."""

from typing import NamedTuple

from rummy_plugins.melding.bots.distance.starts import Need
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import Board


class Aim(NamedTuple):
    """What a hand must meld in order to go out.

    First come the `needs`, or melds worth the `opening`.

    The other cards go on the melds of the `table`, or with `more_melds` into new ones. With
    `is_whole`, none can be laid until all can.
    """

    needs: tuple[Need, ...] = ()
    opening: int = 0
    table: tuple[Meld, ...] = ()
    more_melds: bool = True
    is_whole: bool = False

    @property
    def is_down(self) -> bool:
        """Whether melds count as soon as they are made."""
        return not self.needs and not self.opening


def aim_of(know: Knowledge, board: Board, seat: int) -> Aim:
    """What a seat has yet to do, with these melds on the board."""
    book = know.book
    if not isinstance(know.game, RulebookGame):
        return Aim(table=board.melds)
    if book.table == "concealed":
        pure, run = Need("run", book.shortest_run, is_pure=True), Need("run", book.shortest_run)
        others = max(0, book.sequences - book.pure_sequences)
        return Aim((pure,) * book.pure_sequences + (run,) * others)
    going_down = know.game._parts.going_down
    table = tuple(meld for meld in board.melds if going_down.may_add_to(meld, seat))
    if going_down.is_down(board, seat):
        return Aim(table=table, more_melds=book.more_melds)
    opening = going_down.points_due(board, seat)
    if not opening and book.meld_first and not book.contracts:
        # A first meld of any worth will do.
        opening = 1
    if not book.contracts:
        return Aim(opening=opening, table=table)
    contract = going_down.contract_of(board, seat)
    needs = tuple(Need(*need) for need in sorted(contract.needs, key=lambda need: -need.size))
    if contract.is_whole:
        return Aim(needs, opening, more_melds=False, is_whole=True)
    return Aim(needs, opening, table, book.more_melds)
