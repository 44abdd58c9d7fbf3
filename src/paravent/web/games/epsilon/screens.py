"""What Projet Epsilon adds to the table."""

from django.urls import path

from paravent.web.games.epsilon import attack, paper, stage
from paravent.web.screens import Screens, Stakes

SCREENS = Screens(
    forum=True,
    stage_context=stage.stage,
    token_state=stage.token_state,
    urls=[path("attack", attack.attack, name="epsilon-attack")],
    begun_on={"sheets": ("preroll_defence",)},
    shortcuts=("check", "opposed", "declare", "preroll_defence", "demand_roll", "initiative", "wait"),
    stakes={
        "attack": Stakes(["hit", "drop"], rests_on="hp", if_down=["hit", "kill"]),
        "defend": Stakes(["hit", "drop"], rests_on="hp", if_down=["hit", "kill"], victim=["actor"]),
        "opposed": Stakes(["prevails"], rests_on="skills"),
        "resist": Stakes(["resists"]),
        **dict.fromkeys(("check", "demand_roll", "demanded_roll"), Stakes(["success"])),
    },
    paper=paper.paper,
    sheet_groups=(
        ("name", "side", "npc", "hidden", "open_sheet", "own_sight"),
        ("hp", "max_hp", "reaction", "strength", "armour"),
        ("skills", "gear", "belongings"),
        ("ambidextrous", "rolled_for", "stunned", "bleeding"),
    ),
)
