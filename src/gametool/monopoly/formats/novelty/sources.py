"""Where each trial of a tournament gets its novelty."""

from collections.abc import Sequence
from dataclasses import dataclass

from gametool.monopoly.engine.board import Board
from gametool.monopoly.formats.novelty.sampling import sample_novelty
from gametool.monopoly.formats.novelty.space import NoveltySchema


@dataclass(frozen=True)
class SameNovelty:
    name: str
    novel: Board

    def __call__(self, seed: int) -> tuple[str, Board]:
        return self.name, self.novel


@dataclass(frozen=True)
class SampledNovelty:
    board: Board
    classes: Sequence[str]
    space: NoveltySchema

    def __call__(self, seed: int) -> tuple[str, Board]:
        novelty = sample_novelty(self.board, seed, classes=self.classes, space=self.space)
        return novelty.name, novelty.apply(self.board)
