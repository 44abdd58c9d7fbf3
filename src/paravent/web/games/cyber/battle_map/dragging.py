"""A token held over a square: the way there, what it would provoke, and the odds once there."""

from django.http import HttpResponse

from paravent.engine.model.seats import Id
from paravent.systems.cyber.combat.movement import Move, Run, Step
from paravent.systems.cyber.views import PlayedView
from paravent.web.auth.visit import Visit, seated
from paravent.web.maps.proposals import Proposal, free_drag, proposal
from paravent.web.rendering.responses import or_404, words
from paravent.web.table.buttons import cause, dangers_in_words, tap_if_allowed


@seated
def gesture(visit: Visit) -> HttpResponse:
    return proposal(visit, _drag).response()


def _drag(visit: Visit, map_id: Id, token: Id, square: str) -> Proposal:
    actor = or_404(visit.view.get(PlayedView, token))
    if visit.seat.is_gm and actor.actions_left is None:
        return free_drag(visit, map_id, token, square)
    move, step, run = (visit.offer(kind, actor=token, to=square) for kind in (Move, Step, Run))
    usual = next((each for each in (move, step, run) if not each.refusal), None)
    if usual is None:
        return Proposal(square, refusal=cause(move))
    warning, path = dangers_in_words(usual), usual.outlook.squares
    # A step provokes nothing, and is what someone who drags by one square out of a foe's reach may mean.
    others = tap_if_allowed(visit, step) if warning and usual is move else []
    return Proposal(
        title=f"{square} · {words(move.outlook.facts[0])}" if usual is move else f"{square} · {words(usual.title)}",
        warning=warning,
        path=path,
        choices=[*tap_if_allowed(visit, usual), *others],
        asks=bool(warning) or usual is run,
    )
