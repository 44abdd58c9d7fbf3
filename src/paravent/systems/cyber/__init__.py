"""A cyberpunk game on the d20 rules."""

from pathlib import Path

from paravent.engine.combat.lineup import EndFight, LeaveFight
from paravent.engine.model.entities import Entity
from paravent.engine.model.rule_reference import read_rules
from paravent.engine.play.actions import Action
from paravent.engine.system import System, declared_in
from paravent.systems.cyber import house, sheet_edits
from paravent.systems.cyber.odds import forecaster
from paravent.systems.cyber.stat_block import skills
from paravent.systems.cyber.wounds import dying

_HERE = Path(__file__).parent

SYSTEM = System(
    id="cyber",
    house=house.House,
    own_entities=declared_in(__name__, Entity),
    own_actions=(*declared_in(__name__, Action), LeaveFight, EndFight),
    rules=read_rules("cyber", _HERE / "rules.toml"),
    catalogues=_HERE / "locale",
    vocabularies={"skills": skills.KEYS},
    demo=_HERE / "demo.toml",
    forecasters=(forecaster.CyberForecaster,),
    mortality=dying.MORTALITY,
    after_edit=sheet_edits.after_edit,
    after_settings=sheet_edits.after_settings,
    before_removal=sheet_edits.before_removal,
)
