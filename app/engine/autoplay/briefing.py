"""The one place where a real position becomes what a captain is told."""

from collections.abc import Sequence

from app.engine.actions.questions import Action
from app.engine.actions.table import Table, Waiting, no_new_dice
from app.engine.actions.views import ActionView, see_action
from app.engine.battle.base import E, Piece
from app.engine.captain.knowledge import Knowledge
from app.engine.core.commands import GAME, Command
from app.engine.core.position import Temper, Viewer
from app.engine.core.refusals import Forbidden, Refusal
from app.engine.history.command_run import owners
from app.engine.ruleset import RuleSet


def free_pieces(ruleset: RuleSet[E], state: E, busy: frozenset[str], seat: str) -> list[Piece]:
    """Hidden ones go first, since the step would end without them."""
    own = [each for each in ruleset.captains.free(state, busy) if each.seat == seat]
    return [each for each in own if each.hidden][:1] or own


def brief(
    ruleset: RuleSet[E],
    state: E,
    actions: Sequence[Action],
    seat: str,
    temper: Temper = "steady",
    variety: str = "",
) -> Knowledge[E]:
    """It starts from the very view that a person in that seat is shown."""
    viewer, side = Viewer(role="seat", seat=seat), state.seats[seat].side
    view = ruleset.view(state, owners(actions), viewer)
    battle = ruleset.captains.as_known(state, view, side)
    unseen = {each.id for each in state.actors} - {each.id for each in view.units}
    seen = tuple(filter(None, (see_action(state, viewer, each, unseen) for each in actions)))
    busy = frozenset(each.unit or GAME for each in seen)
    guessed = frozenset(each.id for each in view.units if each.closed)
    return _knowledge(ruleset, battle, seat, temper, variety, guessed, seen, busy)


def _knowledge(
    ruleset: RuleSet[E],
    battle: E,
    seat: str,
    temper: Temper,
    variety: str,
    guessed: frozenset[str],
    seen: tuple[ActionView, ...],
    busy: frozenset[str],
) -> Knowledge[E]:
    """The real position is out of reach from here on."""

    def rehearse(command: Command) -> tuple[Table[E], bool]:
        if not ruleset.seat_may(battle, seat, command):
            raise Forbidden("That is not this seat’s to do.")
        table = Table(battle, no_new_dice, busy=busy)
        try:
            ruleset.run(table, command)
        except Waiting:
            return table, False
        return table, True

    def objection(command: Command) -> str:
        try:
            rehearse(command)
        except Refusal as refusal:
            return refusal.sentence
        return ""

    def after(command: Command) -> E | None:
        try:
            table, ended = rehearse(command)
        except Refusal:
            return None
        return table.state if ended else None

    def name_of(command: Command) -> str:
        table = rehearse(command)[0]
        return table.title or next((fact.text for fact in table.facts), "Do nothing more")

    return Knowledge(
        battle=battle,
        seat=seat,
        side=battle.seats[seat].side,
        temper=temper,
        guessed=guessed,
        free=tuple(free_pieces(ruleset, battle, busy, seat)),
        open=seen,
        busy=busy,
        actions=lambda piece_id: ruleset.actions(battle, busy, piece_id),
        offers=lambda: ruleset.offers(battle, busy),
        objection=objection,
        after=after,
        name_of=name_of,
        variety=variety,
    )
