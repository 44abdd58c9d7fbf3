"""What Projet Epsilon adds to the table."""

from django.urls import path
from django.utils.translation import gettext_lazy as _

from paravent.web.games.epsilon import attack, stage
from paravent.web.screens import Screens, Stakes

_SUCCESS = Stakes({"success": _("to succeed")})

SCREENS = Screens(
    stage="epsilon/stage.html",
    stage_context=stage.stage,
    urls=[path("attack", attack.attack, name="epsilon-attack")],
    shortcuts=("check", "opposed", "declare", "preroll_defence", "demand_roll", "initiative", "wait"),
    upright_shortcuts=("check", "opposed"),
    stakes={
        "attack": Stakes(
            {"hit": _("to hit"), "drop": _("to drop")},
            rests_on="hp",
            if_down={"hit": _("to hit"), "kill": _("to kill")},
        ),
        "defend": Stakes(
            {"hit": _("to be hit"), "drop": _("to fall")},
            rests_on="hp",
            if_down={"hit": _("to be hit"), "kill": _("to die")},
            victim=("actor",),
        ),
        "check": _SUCCESS,
        "demand_roll": _SUCCESS,
        "demanded_roll": _SUCCESS,
        "opposed": Stakes({"prevails": _("to prevail")}, rests_on="skills"),
        "resist": Stakes({"resists": _("to resist")}),
    },
    character_summary="epsilon/summary.html",
    character_actions="epsilon/actions.html",
    sheet_groups=(
        ("name", "side", "npc", "hidden", "open_sheet"),
        ("hp", "max_hp", "reaction", "strength", "armour"),
        ("skills", "gear", "belongings"),
        ("ambidextrous", "rolled_for", "stunned", "bleeding"),
    ),
)
