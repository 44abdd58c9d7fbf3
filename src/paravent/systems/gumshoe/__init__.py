"""A spy thriller on the GUMSHOE rules."""

from pathlib import Path

from paravent.engine.combat.lineup import EndFight, JoinFight, LeaveFight
from paravent.engine.model.entities import Entity
from paravent.engine.model.rule_reference import read_rules
from paravent.engine.play.actions import Action
from paravent.engine.system import System, declared_in
from paravent.systems.gumshoe import house, sheet_edits
from paravent.systems.gumshoe.chases import chase_odds
from paravent.systems.gumshoe.combat import fight_odds
from paravent.systems.gumshoe.injuries import recuperation, wounds

_HERE = Path(__file__).parent

SYSTEM = System(
    id="gumshoe",
    house=house.House,
    own_entities=declared_in(__name__, Entity),
    own_actions=(*declared_in(__name__, Action), JoinFight, LeaveFight, EndFight),
    rules=read_rules("gumshoe", _HERE / "rules.toml"),
    catalogues=_HERE / "locale",
    demo=_HERE / "demo.toml",
    forecasters=(fight_odds.GumshoeForecaster, chase_odds.ChaseForecaster),
    mortality=wounds.MORTALITY,
    before_time_passes=recuperation.before_time_passes,
    after_edit=sheet_edits.after_edit,
    before_removal=sheet_edits.before_removal,
)
