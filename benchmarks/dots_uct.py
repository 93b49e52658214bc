"""UCT on 5x5 boxes beside OpenSpiel's C++ MCTS, after checking that both play the same game.

Each searches the empty board under classic rules, with one random playout a simulation.
"""

import argparse
import random
import statistics
import sys

from benchmarks.harness import add_peer, cpu_seconds, figure, heading, skipped
from gametool.core.rng import Rng
from gametool.dots.agents.uct import UctAgent
from gametool.dots.engine.setup import Setup, deal

BUDGETS = (1_000, 10_000)  # playouts a move
ROUNDS = 7
OUR_PLAYOUTS, THEIR_PLAYOUTS = 300_000, 10_000  # a round, so that each takes about as long
CHECKED_SHAPES = ((1, 1), (1, 4), (2, 3), (3, 2), (3, 3), (5, 5), (4, 7))
CHECKED_GAMES = 200  # of each shape


def empty_board(rows=5, columns=5):
    return deal(Setup(rows, columns, 1, 1, "classic"), Rng(0))


def their_game(pyspiel, rows=5, columns=5):
    settings = {"num_rows": rows, "num_cols": columns, "utility_margin": True}
    return pyspiel.load_game("dots_and_boxes", settings)


def check_rules(pyspiel):
    """Random games in both engines, with the same moves, movers and margin. Returns how many."""
    rng = random.Random(1)
    for shape in CHECKED_SHAPES * CHECKED_GAMES:
        position, state = empty_board(*shape), their_game(pyspiel, *shape).new_initial_state()
        # OpenSpiel numbers the horizontal edges first.
        edges = sorted(position.moves(), key=lambda edge: not position.grid.is_horizontal(edge))
        while not state.is_terminal():
            actions = state.legal_actions()
            same_moves = sorted(edges[action] for action in actions) == position.moves()
            if not same_moves or position.mover != (1, -1)[state.current_player()]:
                sys.exit(f"the engines disagree on {shape} after {state.history()}")
            state.apply_action(action := rng.choice(actions))
            position.push(edges[action])
        if not position.is_over() or position.lead(1) != state.returns()[0]:
            sys.exit(f"the margins differ on {shape} after {state.history()}")
    return len(CHECKED_SHAPES) * CHECKED_GAMES


def rate(search, budget, playouts):
    _, seconds = cpu_seconds(lambda: [search() for _ in range(playouts // budget)])
    return playouts / seconds


def compare(budget, pyspiel):
    agent, position = UctAgent(playouts=budget), empty_board()
    searches = [(lambda: agent.choose(position), OUR_PLAYOUTS)]
    if pyspiel:
        game = pyspiel.load_game("dots_and_boxes", {"num_rows": 5, "num_cols": 5})
        evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 1.4, budget, 1000, False, 1, False)
        searches.append((lambda: bot.step(game.new_initial_state()), THEIR_PLAYOUTS))
    rounds = [[rate(search, budget, total) for search, total in searches] for _ in range(ROUNDS)]
    ours, *theirs = map(statistics.median, zip(*rounds, strict=True))
    figure(f"gametool, {budget:,} playouts a move", ours, "playouts/s")
    if theirs:
        figure(f"OpenSpiel, {budget:,} playouts a move", theirs[0], "playouts/s")
        figure("gametool over OpenSpiel", ours / theirs[0], "times", at_least=20)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_peer(parser, "openspiel")
    folder = parser.parse_args().openspiel
    heading("Dots and Boxes: UCT on 5x5, one core")
    pyspiel = None
    if folder:
        sys.path.append(str(folder))
        import pyspiel

        figure("Random games on which the engines agree", check_rules(pyspiel), "games")
    for budget in BUDGETS:
        compare(budget, pyspiel)
    if not folder:
        skipped("OpenSpiel", "openspiel")


if __name__ == "__main__":
    main()
