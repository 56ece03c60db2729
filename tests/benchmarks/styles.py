"""Three ways to play gin that the expert never meets in training. Keep them out of its league."""

from rummy import Bot
from rummy_plugins.gin import Discard, Knock, Take, cards_of


def neighbours(solver, card):
    near = 0
    for pair in solver.partners(card):
        near |= pair
    return near


class Style(Bot):
    """A subclass says which card it wants, which it throws, and when it knocks."""

    game, version = "gin", "1"

    def choose(self, turn):
        view, solver, moves = turn.view, turn.game.solver, turn.moves()
        if view.board.phase in ("offer", "draw"):
            others = [move for move in moves if not isinstance(move, Take)]
            return Take() if self.wants(view, solver, view.board.pile[-1]) else others[0]
        if view.board.phase != "discard":
            return moves[0]

        def left(move):
            return solver.deadwood(view.hand ^ 1 << move.card)

        knock = min((move for move in moves if isinstance(move, Knock)), key=left, default=None)
        if knock and (left(knock) == 0 or view.board.dying or self.knocks(view, left(knock))):
            return knock
        throws = [move for move in moves if isinstance(move, Discard)]
        return min(throws, key=lambda move: self.cost_of_throwing(view, solver, move.card))

    def wants(self, view, solver, card):
        return solver.deadwood(view.hand | 1 << card) < solver.deadwood(view.hand)


class Collector(Style):
    """Takes cards on speculation, keeps whatever has company, and knocks at once."""

    name = "collector"

    def wants(self, view, solver, card):
        company = neighbours(solver, card) & solver.layout(view.hand).loose
        is_promising = company.bit_count() >= 2 and view.board.takes_in_a_row < 2
        return is_promising or super().wants(view, solver, card)

    def cost_of_throwing(self, view, solver, card):
        company = neighbours(solver, card) & solver.layout(view.hand).loose
        return solver.deadwood(view.hand ^ 1 << card) + 4 * min(company.bit_count(), 2)

    def knocks(self, view, deadwood):
        return True


class Blocker(Style):
    """Would rather spoil its own hand than feed, and knocks only low, to be safe from undercuts."""

    name = "blocker"

    def wants(self, view, solver, card):
        return solver.deadwood(view.hand | 1 << card) <= solver.deadwood(view.hand)

    def cost_of_throwing(self, view, solver, card):
        theirs = view.board.known & ~view.hand
        open_pairs = [pair for pair in solver.partners(card) if not pair & ~(view.unseen | theirs)]
        danger = sum(3 if pair & theirs else 1 for pair in open_pairs)
        kept = view.hand ^ 1 << card
        outs = solver.outs(kept) & view.unseen
        return solver.deadwood(kept) + 0.8 * danger - 2 * outs.bit_count()

    def knocks(self, view, deadwood):
        return deadwood <= 6


class Builder(Style):
    """Counts cards and outs, not points, and plays for gin until the stock runs low."""

    name = "builder"

    def cost_of_throwing(self, view, solver, card):
        kept = view.hand ^ 1 << card
        loose = solver.layout(kept).loose
        outs = solver.outs(kept) & view.unseen
        new_melds = sum(bool(neighbours(solver, out) & loose) for out in cards_of(outs))
        return 10 * loose.bit_count() - 2 * new_melds - outs.bit_count() + solver.points(loose) / 20

    def knocks(self, view, deadwood):
        return view.board.stock_size <= 12


STYLES = [Collector, Blocker, Builder]
