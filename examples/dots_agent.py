"""A Dots and Boxes agent to start from.

gametool dots play --a1 examples/dots_agent.py:Careful --a2 random -n 100
gametool dots play --connect 127.0.0.1:8020 -a examples/dots_agent.py:Careful
"""

import random

from gametool.dots import BaseAgent


class Careful(BaseAgent):
    """Takes the most points, less the most that the next move could then take."""

    def __init__(self, name="careful"):
        super().__init__(name)

    def step(self, board, id_to_scores):
        actions = self.get_valid_action(board)
        random.shuffle(actions)
        return max(actions, key=lambda action: self.value(board, action))

    def value(self, board, action):
        after, points = board.next_state(*action)
        following = (after.next_state(j, i)[1] for j, i in self.get_valid_action(after))
        best_next = max(following, default=0)
        moves_again = board.rules == "classic" and board.boxes_closed_by(*action)
        return points + best_next if moves_again else points - best_next
