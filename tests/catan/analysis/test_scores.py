import pytest

from gametool.catan.analysis.pieces import Pieces
from gametool.catan.analysis.scores import Method, location_values, score_openings
from gametool.catan.engine.board import deal
from gametool.core.rng import Rng
from tests.catan.boards import BOARD, GAME

PUBLISHED = {
    "orange": ([0.5833, 1.5920, 0.5917, 0.5480, 0.5444], [1, 2, 1, 2, 3]),
    "black": ([0.5000, 2.6540, 0.5083, 0.5418, 0.5545], [4, 1, 4, 3, 2]),
    "blue": ([0.5278, 1.4404, 0.5417, 0.4753, 0.4940], [3, 4, 2, 4, 4]),
    "red": ([0.5556, 1.5339, 0.5417, 0.5544, 0.5738], [2, 3, 2, 1, 1]),
}


def test_game_1_scores_as_published_and_an_exact_tie_shares_its_rank():
    scores = score_openings(BOARD, GAME.pieces)
    found = {
        player.name: (
            [round(player.scores[m], 4) for m in Method],
            [player.ranks[m] for m in Method],
        )
        for player in scores.players
    }
    assert found == PUBLISHED
    assert float(sum(scores.economy)) == pytest.approx(2.167, abs=5e-4)


def test_location_values_are_as_published():
    values = location_values(BOARD)
    assert [round(float(values[c - 1]), 2) for c in (8, 15, 20, 53)] == [10.05, 10.83, 9.96, 2.35]


def test_a_city_counts_double():
    village, town = (
        score_openings(BOARD, Pieces(["ann"], **{kind: {7: 0}})).players[0]
        for kind in ("settlements", "cities")
    )
    assert town.production == tuple(2 * amount for amount in village.production)


def test_a_resource_that_nobody_produces_weighs_nothing_but_counts_in_the_mean():
    (alone,) = score_openings(BOARD, Pieces(["ann"], {7: 0})).players
    assert alone.scores[Method.ECONOMY_SCARCITY] == pytest.approx(3 * (10 / 36) / 5)


def test_even_production_has_no_sharpe_ratio_and_ranks_first_unless_it_is_nothing():
    board = deal(Rng(1317))
    pieces = Pieces(["even", "usual", "barren"], {13: 0, 20: 0, 0: 1, 31: 2})
    players = score_openings(board, pieces).players
    assert [player.ranks[Method.SHARPE] for player in players] == [1, 2, 3]
    assert [player.scores[Method.SHARPE] is None for player in players] == [True, False, True]
