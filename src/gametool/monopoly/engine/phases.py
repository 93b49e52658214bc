"""GNOME's phases: the times at which a player is asked for actions."""

from gametool.monopoly.engine import deals, debts, legality
from gametool.monopoly.engine.actions import Action
from gametool.monopoly.engine.events import Declined, OfferLapsed
from gametool.monopoly.engine.state import Phase, Player, Stage, State
from gametool.monopoly.engine.table import Table


def before_throw(table: Table) -> None:
    """The pre-roll phase, then out-of-turn phases round the table until all skip in a row."""
    state = table.state
    player = state.current
    skips = 0 if run(table, player, Phase.PRE_ROLL) else 1
    rounds = 0
    while skips < state.alive and rounds < state.rules.max_rounds and state.alive > 1:
        player = state.after(player)
        skips = 0 if run(table, player, Phase.OUT_OF_TURN) else skips + 1
        rounds += 1


def after_throw(table: Table) -> None:
    """The post-roll phase, and then the last word on a deed that is still for sale."""
    state = table.state
    player = state.current
    run(table, player, Phase.POST_ROLL)
    deed = state.for_sale
    if deed is None or player.out or state.alive == 1:
        return
    player.phase = Phase.POST_ROLL
    if table.wants(player, deed):
        deals.attempt(state, player, Action.buy_property(deed))
    elif state.watched and not player.out:
        state.emit(Declined(player.seat, deed))
    player.phase = Phase.WAITING


def run(table: Table, player: Player, phase: Phase) -> bool:
    """Ask for actions until the player is done. Say whether anything came of it."""
    state = table.state
    player.phase = phase
    player.choices = 0
    acted = False
    while player.choices < state.rules.max_actions:
        action = table.move(player)
        if player.out or action.verb is legality.way_out(player).verb:
            break
        player.refusal = deals.attempt(state, player, action)
        player.choices += 1
        if not player.refusal:
            acted = True
            _hear_answer(table, player, action)
        if state.alive == 1 or (phase is Phase.DEBT and player.cash >= 0):
            break
    _close(state, player)
    return acted or player.out


def _hear_answer(table: Table, player: Player, action: Action) -> None:
    """No out-of-turn round is coming after the throw, so an offer is then answered at once."""
    offer = action.offer
    if offer is not None and player.phase is not Phase.OUT_OF_TURN:
        state = table.state
        recipient = state.players[offer.to_player]
        if state.stage is not Stage.DEALING and recipient.offer is offer:
            run(table, recipient, Phase.OUT_OF_TURN)


def _close(state: State, player: Player) -> None:
    player.phase = Phase.WAITING
    if player.choices > 0:
        player.refusal = ""
    if player.interest_paid and legality.deals_open(state):
        player.interest_paid.clear()
    if player.offer is not None:
        if state.watched:
            state.emit(OfferLapsed(player.offer))
        player.offer = None


def collect_debts(table: Table) -> None:
    """Have every debt that is due paid, or its debtor declared bankrupt."""
    state = table.state
    while state.open_debts > 0 and state.alive > 1:
        debtor = _next_debtor(state)
        if debtor is None:
            return
        if debtor.cash < 0:
            run(table, debtor, Phase.DEBT)
        if not debtor.out and state.alive > 1:
            debts.settle(state, debtor)


def _next_debtor(state: State) -> Player | None:
    """The others come before the current player, who may be counting on their money."""
    seats = len(state.players)
    for step in range(1, seats + 1):
        player = state.players[(state.current.seat + step) % seats]
        if player.debts and (player.cash >= 0 or _is_due(state, player)):
            return player
    return None


def _is_due(state: State, debtor: Player) -> bool:
    if not state.rules.debts_wait_for_turn:
        return True
    # The debtor gets to throw first, and may pass Go.
    return debtor is state.current and state.stage is not Stage.MOVING
