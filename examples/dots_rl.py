"""Learn Dots and Boxes through the PettingZoo environment, by policy gradient (REINFORCE).

The policy scores each edge by the weight of the boxes beside it that have 0, 1, 2 or 3 sides drawn.
Its four parameters start at zero, so that it begins by playing at random, as its opponent does.

    python examples/dots_rl.py
"""

import numpy as np

from gametool.dots.rl import env

LEARNER = "player_0"
PAD = ((1, 1), (1, 1), (0, 0))  # a border around the board, but not around the last axis


def features(planes):
    """A row for each edge, and a column for each number of sides drawn."""
    drawn, weights = np.pad(planes[:, :, 0], 1), planes[:, :, 1]
    by_sides = np.pad(np.eye(5)[neighbours(drawn).astype(int)] * weights[:, :, None], PAD)
    return neighbours(by_sides).reshape(-1, 5)[1::2, :4]


def neighbours(padded):
    """For each cell, the sum of the four cells around it."""
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def episode(game, parameters, rng):
    """Play a game. Returns the learner's reward, and the gradient of its moves' log chance."""
    game.reset(seed=int(rng.integers(2**31)))
    total, gradient = 0, np.zeros_like(parameters)
    for agent in game.agent_iter():
        seen, reward, over, _, _ = game.last()
        total += reward if agent == LEARNER else 0
        legal = np.flatnonzero(seen["action_mask"])
        if over or agent != LEARNER:
            game.step(None if over else rng.choice(legal))
            continue
        rows = features(seen["observation"])[legal]
        liking = np.exp(rows @ parameters)
        chances = liking / liking.sum()
        pick = rng.choice(len(legal), p=chances)
        gradient += rows[pick] - chances @ rows
        game.step(legal[pick])
    return total, gradient


def main():
    game, rng = env(rows=3, columns=3, reward="points"), np.random.default_rng(1)
    parameters = np.zeros(4)
    for batch in range(6):
        played = [episode(game, parameters, rng) for _ in range(25)]
        margins, gradients = map(np.array, zip(*played, strict=True))
        parameters += 0.2 * (margins - margins.mean()) @ gradients / len(played)
        print(f"batch {batch + 1}: mean margin {margins.mean():+.1f}")


if __name__ == "__main__":
    main()
