"""What an agent does less often, by theme."""

from collections.abc import Iterator

from paravent.systems.gumshoe.heat.gain_and_lose import NewFace
from paravent.systems.gumshoe.stability.ailments import Trigger, named
from paravent.systems.gumshoe.views import AgentView
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say, words
from paravent.web.table.buttons import Button, allowed, link, menu

_DISORDERS = ("addiction_toll", "withdraw", "realise_amnesia", "pass_as", "paranoid_watch", "use_obsession")
_HELP = ("piggyback", "cooperate", "tactical_help", "first_aid", "extinguish", "rescue", "triage", "therapy")
_HEAT = ("heat_test", "cover_tracks", "new_place", "seek_protection", "scapegoat", "buy", "sell")


def agent_menus(visit: Visit, agent: AgentView, back: str) -> list[tuple[str, list[Button]]]:
    def offers(*names: str) -> list[Button]:
        return menu(visit, names, agent.id, next=back)

    if agent.condition == "dead":
        return []
    new_face = visit.offer(NewFace, actor=agent.id)
    hiding = [] if new_face.refusal else [link(visit, new_face, next=back)]  # three months are not for a stray tap
    ailing = offers(*_DISORDERS) if agent.ailments else []
    menus = {
        say("gumshoe.screen.disorders"): [*_triggers(visit, agent), *ailing, *_calls_on_paranoia(visit, agent)],
        say("gumshoe.screen.help-someone"): offers(*_HELP),
        say("gumshoe.screen.in-the-field"): offers("use_speciality", "surprise", "set_charge", "recall"),
        say("gumshoe.screen.heat-and-contacts"): [] if agent.npc else offers(*_HEAT) + hiding,
        say("page.table.gm-calls"): offers("fact_finding", "flashback", "contest", "shock", "hospitalise", "refresh"),
    }
    return [(theme, found) for theme, found in menus.items() if found]


def _triggers(visit: Visit, agent: AgentView) -> Iterator[Button]:
    for ailment in agent.ailments:
        text = say("gumshoe.screen.hold-off", ailment=words(named(ailment)))
        yield from allowed(visit, visit.offer(Trigger, target=agent.id, ailment=ailment), text)


def _calls_on_paranoia(visit: Visit, agent: AgentView) -> Iterator[Button]:
    """The one ailment that teammates know of, since the rules let them call for its test."""
    for other in visit.characters:
        if not (agent.npc or other.npc or other.id == agent.id):
            text = say("gumshoe.screen.call-on-paranoia", name=other.name)
            yield from allowed(visit, visit.offer(Trigger, target=other.id, ailment="paranoia"), text)
