"""Projet Epsilon, a 2d6 game played by forum post."""

from pathlib import Path

from paravent.engine.combat.lineup import LeaveFight
from paravent.engine.model.entities import Entity
from paravent.engine.model.rule_reference import read_rules
from paravent.engine.play.actions import Action
from paravent.engine.system import System, declared_in
from paravent.systems.epsilon import fight_odds, house, lineup, skills, wounds

_HERE = Path(__file__).parent

SYSTEM = System(
    id="epsilon",
    house=house.House,
    own_entities=declared_in(__name__, Entity),
    own_actions=(*declared_in(__name__, Action), LeaveFight),
    rules=read_rules("epsilon", _HERE / "rules.toml"),
    catalogues=_HERE / "locale",
    tray_rule="epsilon.dice-track",
    vocabularies={"skills": skills.COMBAT_SKILLS},
    demo=_HERE / "demo.toml",
    forecasters=(fight_odds.EpsilonForecaster,),
    mortality=wounds.MORTALITY,
    after_edit=wounds.after_edit,
    before_removal=lineup.before_removal,
)
