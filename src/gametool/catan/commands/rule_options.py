"""The flags that change the rules of a game. Each is None unless it is given."""

from typing import Annotated

from typer import Option

from gametool.catan.engine.rules import HIGHEST_DISCARD_LIMIT, HIGHEST_TARGET, LOWEST_TARGET, Rules

TargetOption = Annotated[
    int | None,
    Option(
        "--target",
        min=LOWEST_TARGET,
        max=HIGHEST_TARGET,
        metavar="N",
        help="Points to win; usually 10.",
    ),
]
DiscardLimitOption = Annotated[
    int | None,
    Option(
        "--discard-limit",
        min=1,
        max=HIGHEST_DISCARD_LIMIT,
        metavar="N",
        help="Cards safe from a seven; usually 7.",
    ),
]
FriendlyRobberOption = Annotated[
    bool | None, Option("--friendly-robber", help="Spare whoever shows 2 points or fewer.")
]


def chosen_rules(
    target: int | None,
    discard_limit: int | None,
    friendly_robber: bool | None,
    player_trades: bool = True,
) -> Rules:
    usual = Rules()
    limit = discard_limit or usual.discard_limit
    return Rules(target or usual.target, limit, bool(friendly_robber), player_trades)
