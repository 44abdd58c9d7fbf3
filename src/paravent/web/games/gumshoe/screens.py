"""What the GUMSHOE spy thriller adds to the table."""

from dataclasses import dataclass

from django.urls import path
from django.utils.translation import gettext_lazy as _

from paravent.engine.system import load_system
from paravent.web.games.gumshoe import agent, agent_menus, buttons, chase_advice, gm_board, sheet_form, stage
from paravent.web.screens import Screens, Stakes


@dataclass(frozen=True)
class _Risk:
    """A stake that is shown only where it can happen."""

    text: object
    only_if_possible = True

    def __str__(self) -> str:
        return str(self.text)


_SHOT_DOWN = _("to be shot down on the way")
_SHOT_DEAD = {"shot_dead": _Risk(_("to die"))}
_SUCCESS = Stakes({"success": _("to succeed")})
_TESTS = [do for do, action in load_system("gumshoe").actions.items() if "spend" in action.model_fields]


SCREENS = Screens(
    tabs="gumshoe/tabs.html",
    styles="gumshoe/gumshoe.css",
    stage="gumshoe/stage.html",
    stage_context=stage.stage,
    urls=[
        path("advice/<slug:chase>/<slug:actor>", chase_advice.chase_advice, name="gumshoe-advice"),
        path("board", gm_board.board, name="gumshoe-board"),
        path("agents/<slug:id>", agent.agent_part, name="gumshoe-agent"),
        path("agents/<slug:id>/<theme>", agent_menus.unfolded_menu, name="gumshoe-menu"),
        path("spends/<slug:do>", buttons.unfolded_spends, name="gumshoe-spends"),
    ],
    shortcuts=("demand_test", "shock", "contest"),
    stakes=dict.fromkeys(_TESTS, _SUCCESS)
    | {
        "attack": Stakes(
            {"hit": _("to hit"), "drop": _("to drop"), "shot_down": _Risk(_SHOT_DOWN)} | _SHOT_DEAD,
            rests_on="pools",
            if_down={"hit": _("to hit"), "kill": _("to kill"), "shot_down": _Risk(_SHOT_DOWN)} | _SHOT_DEAD,
        ),
        "human_shield": Stakes({"shot_down": _SHOT_DOWN} | _SHOT_DEAD, rests_on="pools"),
        "stay_conscious": Stakes({"awake": _("to succeed")}),
        "end_chase": Stakes({}),  # the game master names the winner
        "rush_gun": Stakes({"drop": _SHOT_DOWN} | _SHOT_DEAD, rests_on="pools"),
    },
    first_fields=("actor", "runner", "pursuer", "target", "targets", "teammate", "leader"),
    # The board sends those who are ticked on it as `targets`.
    prefills={"explosion": lambda query: {"zones": dict.fromkeys(query.getlist("targets"), "damage")}},
    fit_sheet=sheet_form.fit_sheet,
    character_summary="gumshoe/summary.html",
    character_actions="gumshoe/actions.html",
    sheet_groups=(
        ("name", "side", "npc", "hidden", "open_sheet"),
        ("ratings",),
        ("gear", "armour", "encumbrance", "devices", "belongings"),
    ),
)
