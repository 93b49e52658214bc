"""The statistics of advice and reviews, on made-up games whose true chances are known."""

import random
from types import SimpleNamespace

from gametool.catan.analysis.coaching import advice
from gametool.catan.analysis.coaching.decisions import Decision
from gametool.catan.analysis.coaching.mistakes import examine
from gametool.catan.analysis.coaching.spots import Record, Spot
from gametool.catan.analysis.coaching.trials import SHORT, WHOLE, Contest, Trials
from gametool.catan.engine.actions import ROAD_AT
from tests.catan.tracked import opened

LINES = [(road,) for road in ROAD_AT[:8]]


def made_up(chance, seed):
    """Trials in which a line wins as often as `chance(spot, line)` says, with no shared luck."""
    rng = random.Random(seed)

    def games(task, line):
        truth = chance(task.spot, line)
        if task.turns == WHOLE:
            return [float(rng.random() < truth) for _ in range(task.games)]
        return [truth + rng.uniform(-0.2, 0.2) for _ in range(task.games)]

    def play(job, _):
        return ({"scores": [[games(task, line)] for line in task.lines]} for task in job.tasks)

    return Trials(SimpleNamespace(play=play), seed)


def decisions(count):
    return [
        Decision(
            Spot(None, n, n % 4), n % 4, n, n + 1, LINES[0][0], LINES[:1], LINES[1:4], LINES[0]
        )
        for n in range(count)
    ]


def test_noise_alone_seldom_convicts_any_of_a_games_best_moves():
    reviews = [examine(decisions(100), made_up(lambda *_: 0.3, seed), 8000) for seed in range(40)]
    assert sum(bool(each.mistakes) for each in reviews) <= 5  # one in twenty is allowed for


def test_a_mistake_among_many_good_moves_is_found_and_its_cost_is_not_inflated():
    def chance(spot, line):
        return 0.45 if (spot.moment, line) == (17, LINES[2]) else 0.3

    costs = []
    for seed in range(8):
        worst = examine(decisions(100), made_up(chance, seed), 30_000).mistakes[0]
        assert (worst.decision.number, worst.other) == (17, LINES[2])
        costs.append(worst.cost.value)
    assert abs(sum(costs) / len(costs) - 0.15) < 0.025


def test_sifting_keeps_the_best_and_gives_them_the_most_games():
    contest = Contest(Spot(None, 0, 0), LINES, SHORT)
    made_up(lambda _, line: 0.05 * LINES.index(line), 1).sift([contest], 2000, keep=2)
    assert contest.running == [LINES[7], LINES[6]]
    assert len(contest.scores(LINES[7])) > 2 * len(contest.scores(LINES[0]))


def test_a_few_games_that_end_alike_prove_nothing():
    contest = Contest(Spot(None, 0, 0), LINES[:2], WHOLE)
    contest.add([[[1.0, 1.0]], [[0.0, 0.0]]])
    assert not contest.gap(*LINES[:2]).exceeds(1.96)
    assert contest.chance(LINES[0]).low < 0.5


def test_equal_choices_are_too_close_to_call_and_a_better_one_is_not():
    game = opened("orange roll 7")
    spot = advice.to_move(Record(game.setup, tuple(game.events)))
    equal = [advice.advise(spot, made_up(lambda *_: 0.3, seed), 2000) for seed in range(40)]
    assert sum(each.too_close_to_call for each in equal) >= 36

    best, second = (choice.line for choice in equal[0].choices[2:])
    chances = {best: 0.5, second: 0.4}
    found = advice.advise(spot, made_up(lambda _, line: chances.get(line, 0.1), 1), 4000)
    assert [choice.line for choice in found.choices[:2]] == [best, second]
    assert not found.too_close_to_call
    assert found.choices[1].games > 4 * found.choices[2].games
