"""What the learner cannot see, and is taught from."""

from rummy_plugins.gin.expert import features
from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.fast.player import EAGERNESS, SCRIPT, style_of
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import WHOLE_PACK, numbers_in
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.table import Table, solver_of

SECRETS = 32


@jit
def answers(table: Table) -> tuple[int, int, int, int, int, int]:
    """The true answer to each of a belief's guesses, as masks."""
    solver, theirs = solver_of(table), table.hands[1 - table.turn]
    loose, now = features.loose_cards(solver, theirs), solver.deadwood(theirs)
    outs, lighter = solver.outs(theirs), solver.best_discards(theirs, theirs)[0]
    melds = knocks = gins = 0
    for card in numbers_in(WHOLE_PACK & ~theirs):
        after = lighter + solver.values[card]
        if outs >> card & 1:
            after = solver.best_discards(theirs | 1 << card, theirs)[0]
            melds |= (after < now) << card
        knocks |= (after <= table.limit and after < now) << card
        gins |= (after == 0) << card
    stock = WHOLE_PACK & ~(table.hands[0] | table.hands[1] | table.pile)
    return stock, loose, melds, solver.outs(theirs ^ loose) & ~theirs, knocks, gins


@jit
def secrets(
    table: Table, opponent: Array, option: Option, truth: tuple[int, ...], points: int, defence: int
) -> tuple[int, ...]:
    """What only the critic is told."""
    stock, loose, melds, _, knocks, gins = truth
    solver, theirs, card = solver_of(table), table.hands[1 - table.turn], option.card
    now, highest = solver.deadwood(theirs), 0
    for each in numbers_in(loose):
        highest = max(highest, solver.values[each])
    offered = not option.leaves or table.offer == 1
    fed = solver.best_discards(theirs | 1 << card, theirs)[0] if offered else now
    style = style_of(opponent)
    return (
        now,
        min(max(now - table.limit, 0), 12),
        loose.bit_count(),
        highest,
        min(fed - now, 0),
        offered * (melds >> card & 1),
        offered * (knocks >> card & 1),
        offered * (gins >> card & 1),
        100 * (melds & stock).bit_count() // table.stock,
        100 * (knocks & stock).bit_count() // table.stock,
        100 * (gins & stock).bit_count() // table.stock,
        (melds & option.loose).bit_count(),
        (gins & option.loose).bit_count(),
        100 * (option.meld_outs & stock).bit_count() // table.stock,
        100 * (option.knock_outs & stock).bit_count() // table.stock,
        100 * (option.gin_outs & stock).bit_count() // table.stock,
        (option.meld_outs & loose).bit_count(),
        (option.gin_outs & loose).bit_count(),
        (option.meld_outs & theirs & ~loose).bit_count(),
        points,
        int(points > 0),
        defence,
        int(defence <= now),
        int(opponent[0] != SCRIPT),
        style.lookahead,
        style.caution,
        style.noise,
        style.taking,
        int((table.turns + 1) // 2 < style.early),
        min(style.early, 9) + style.late_limit,
        max(opponent[EAGERNESS], 0),
        min(opponent[EAGERNESS], 0),
    )
