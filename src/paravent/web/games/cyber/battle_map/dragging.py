"""A token held over a square: the way there, what it would provoke, and the odds once there."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils.translation import get_language

from paravent.engine.model.seats import Id
from paravent.systems.cyber.city.water_and_drops import Jump
from paravent.systems.cyber.combat.doors import ForceDoor, PickLock
from paravent.systems.cyber.combat.movement import Move, Run, Step
from paravent.systems.cyber.grappling.dragging import Drag
from paravent.systems.cyber.views import CreatureView, PlayedView
from paravent.text.numbers import percent
from paravent.web.auth.visit import Visit, seated
from paravent.web.games.cyber.battle_map.square_preview import SquarePreview, preview_square
from paravent.web.maps.proposals import Proposal, free_drag, length_in_words, proposal
from paravent.web.rendering.responses import or_404, say, words
from paravent.web.table.buttons import cause, dangers_in_words, tap_if_allowed


@seated
def gesture(visit: Visit) -> HttpResponse:
    return proposal(visit, _drag, door_actions=(PickLock.do, ForceDoor.do)).response()


def _drag(visit: Visit, map_id: Id, token: Id, square: str) -> Proposal:
    actor = or_404(visit.view.get(PlayedView, token))
    if visit.seat.is_gm and actor.actions_left is None:
        return free_drag(visit, map_id, token, square)
    preview = preview_square(visit.view, token, square, visit.request.GET.get("target", ""))
    move, step, run, jump = (visit.offer(kind, actor=token, to=square) for kind in (Move, Step, Run, Jump))
    drag = visit.offer(Drag, actor=token, to=square)
    usual = next((each for each in (drag, move, step, run, jump) if not each.refusal), None)
    if usual is None:
        return Proposal(square, refusal=cause(move), path=preview.path)
    warning, path = dangers_in_words(usual), usual.outlook.squares
    # A step provokes nothing, and is what someone who drags by one square out of a foe's reach may mean.
    others = tap_if_allowed(visit, step) if warning and usual is move else []
    return Proposal(
        title=f"{square} · {length_in_words(preview.cost)}" if usual is move else f"{square} · {words(usual.title)}",
        lines=list(_odds(visit, preview)),
        warning=warning,
        path=path,
        provoked=preview.provoked if usual is move else (),
        choices=[*tap_if_allowed(visit, usual), *others],
        asks=bool(warning) or usual is run,
    )


def _odds(visit: Visit, preview: SquarePreview) -> Iterator[str]:
    def chance(probability: float) -> str:
        return ("≈\u00a0" if preview.estimated else "") + percent(probability, get_language())

    target = visit.view.get(CreatureView, preview.target)
    if target and preview.to_hit is not None:
        weapon = visit.view.row_title("weapons", preview.weapon)
        yield say("cyber.screen.map.to-hit", chance=chance(preview.to_hit), name=target.name, weapon=weapon)
    elif preview.no_attack:
        yield words(preview.no_attack.message)
    if preview.threats:
        yield say("cyber.screen.map.to-be-hit", chance=chance(preview.to_be_hit), count=len(preview.threats))
    elif target:
        yield say("cyber.screen.map.no-threat")
