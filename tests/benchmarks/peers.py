"""Plays HANDS hands with a peer's own bots: python -m tests.benchmarks.peers PEER HANDS"""

import random
import sys
import time


def open_spiel(hands):
    import pyspiel

    game, chance = pyspiel.load_game("gin_rummy"), random.Random(1)
    bots = [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in (0, 1)]
    started = time.perf_counter()
    for _ in range(hands):
        state = game.new_initial_state()
        for bot in bots:
            bot.restart()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chance.choice(state.legal_actions()))
            else:
                state.apply_action(bots[state.current_player()].step(state))
    return time.perf_counter() - started


def rlcard(hands):
    import rlcard
    from rlcard.models.gin_rummy_rule_models import GinRummyNoviceRuleAgent

    table = rlcard.make("gin-rummy", config={"seed": 1})
    table.set_agents([GinRummyNoviceRuleAgent(), GinRummyNoviceRuleAgent()])
    started = time.perf_counter()
    for _ in range(hands):
        table.run(is_training=False)
    return time.perf_counter() - started


if __name__ == "__main__":
    hands = int(sys.argv[2])
    print(hands / {"open_spiel": open_spiel, "rlcard": rlcard}[sys.argv[1]](hands))
