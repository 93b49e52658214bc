"""A Monopoly agent that notices novelty from what happens in play, without reading the board.

gametool monopoly tournament -a examples/monopoly_detector.py:Detector --sample-novelty any
"""

from collections import Counter

from gametool.monopoly import BackgroundAgent, events

FIXED_PAYMENTS = ("salary", "tax", "fine", "purchase", "mortgage")


class Detector(BackgroundAgent):
    """Plays as `background` does, and remembers what it has seen from game to game.

    It reports a novelty once something that never varies has two values, or the dice have moved.
    """

    def __init__(self):
        super().__init__()
        self.facts = {}
        self.faces = Counter()
        self.suspicious = False

    def shutdown(self, game):
        history = game.history()
        contradictions = [
            name for name, value in facts(history) if self.facts.setdefault(name, value) != value
        ]
        throws = (event.dice for event in history if isinstance(event, events.Rolled))
        faces = Counter(face for dice in throws for face in dice)
        self.suspicious |= bool(contradictions) or differ(self.faces, faces)
        self.faces += faces
        return self.suspicious


def facts(history):
    """Pairs of a name and a value that an unchanged game would never contradict."""
    levels = {}
    for event in history:
        match event:
            case events.TurnBegan(turn=1, cash=cash):
                yield "starting cash", cash
            case events.Rolled(dice=dice):
                yield "dice", len(dice)
            case events.Moved(cell=cell, square=square):
                yield ("cell", cell), (square.name, square.color)
            case events.Drew(card=card):
                yield ("card", card.name), card.text
            case events.Built(deed=deed, level=level, amount=amount):
                if level == levels.get(deed.name, 0) + 1:
                    yield ("building", deed.name), amount
                levels[deed.name] = level
            case events.Paid(reason="rent", overdue=False, square=deed) if levels.get(deed.name):
                yield ("rent", deed.name, levels[deed.name]), event.amount
            case events.Paid(overdue=False, square=square) if event.reason in FIXED_PAYMENTS:
                yield (event.reason, square and square.name), event.amount


def differ(earlier, latest):
    """Whether two counts of faces are further apart than chance puts them, by chi-square."""
    both = earlier + latest
    if not earlier or not latest:
        return False
    surprise = 0.0
    for counts in (earlier, latest):
        for face, total in both.items():
            expected = total * counts.total() / both.total()
            surprise += (counts[face] - expected) ** 2 / expected
    return surprise > 25 + 2 * len(both)  # by chance, less than once in a million
