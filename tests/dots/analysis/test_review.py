import pytest

from gametool.dots.analysis import review as reviewing
from gametool.dots.analysis.review import review
from gametool.dots.engine.game import Game
from gametool.dots.engine.grid import Grid
from gametool.dots.engine.position import RULES, Position
from gametool.dots.views.review import review_view
from gametool.terminal.console import show
from tests.dots.boards import midgame, move_margins

PLENTY = 1000  # seconds, so that the clock decides nothing


@pytest.mark.parametrize("rules", RULES)
def test_each_loss_is_that_of_brute_force(rules):
    game, known = Game(("ann", "bob"), midgame(4, rules, 0, 1, 3)), {}
    moves = review(game, PLENTY)
    assert [move.edge for move in moves] == game.position.history()
    assert any(move.lost for move in moves)
    for move in moves:
        before = game.after(move.number - 1)
        margins = move_margins(before, known=known)
        assert move.player == before.mover
        assert move.lost == max(margins.values()) - margins[move.edge]
        assert move.outcome == before.lead(move.player) + margins[move.edge]
        assert margins[move.better] == max(margins.values()) if move.lost else move.better is None


def test_the_losses_explain_the_result(capsys):
    game = Game(("ann", "bob"), midgame(1, "classic", 0, 2, 2))
    moves = review(game, PLENTY)
    at_best = moves[0].outcome + moves[0].lost
    assert at_best - sum(move.player * move.lost for move in moves) == game.position.lead(1)
    show(*review_view(game, moves))
    lost = sum(move.lost for move in moves if move.player == 1)
    assert f"[ann] lost {lost} points" in capsys.readouterr().out


def test_beyond_the_solver_a_clear_loss_is_estimated(capsys, monkeypatch):
    monkeypatch.setattr(reviewing, "ESTIMATE_NODES", 12_000)
    position = Position(Grid(5, 5), [1] * 12 + [500] + [1] * 12)
    position.set_up([position.grid.edge_at(*cell) for cell in ((4, 5), (5, 4), (6, 5))])
    position.play(0, 1)  # overlooks the heavy box
    game = Game(("ann", "bob"), position)
    game.forfeit(-1, "timeout")
    moves = review(game, PLENTY)
    assert not moves[0].exact
    assert moves[0].lost == pytest.approx(1000, abs=10)
    assert position.grid.cell(moves[0].better) == (5, 6)
    show(*review_view(game, moves))
    assert f"~{moves[0].lost}" in capsys.readouterr().out
