"""Play the Monopoly environment with a policy of three rules. It needs the `rl` extra.

python examples/monopoly_rl.py
"""

from gametool.monopoly import load_board
from gametool.monopoly.rl import env

WANTS = ("buy_property", "improve_property", "pass")  # a learner would choose by observation

board = load_board(settings={"trading": False})
game = env(opponents=["simple"], board=board, max_turns=200, reward="worth")
for seed in range(3):
    game.reset(seed=seed)
    total = 0
    for _agent in game.agent_iter():
        observation, reward, terminated, truncated, _info = game.last()
        total += reward
        if terminated or truncated:
            game.step(None)
            continue
        legal = {game.meaning(n)[0]: n for n in observation["action_mask"].nonzero()[0]}
        game.step(next(legal[want] for want in WANTS if want in legal))
    print(f"game {seed}: reward {total:+.2f}, the change in its share of all wealth")
game.close()
