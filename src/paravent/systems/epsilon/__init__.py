"""Projet Epsilon, a 2d6 game played by forum post."""

from paravent.engine.builtin.dice_tray import RollDice
from paravent.engine.combat.lineup import LeaveFight
from paravent.engine.model.map_rules import MapRules
from paravent.engine.model.packing import Packing
from paravent.engine.model.rule_reference import name_in_reference
from paravent.system import System, found_in
from paravent.systems.epsilon import fight_odds, house, lineup, outcomes, recap, skills, wounds
from paravent.systems.epsilon.preparation import creation

SYSTEM = System(
    **found_in(__name__, LeaveFight),
    house=house.House,
    tray_rule="epsilon.dice-track",
    vocabularies={"skills": skills.COMBAT_SKILLS},
    forecasters=(fight_odds.EpsilonForecaster,),
    outcomes=outcomes.OUTCOMES,
    recap_rules=recap.RULES,
    creation=creation.CREATION,
    mortality=wounds.MORTALITY,
    packing=Packing(left_behind=("hp", "stunned", "bleeding")),
    maps=MapRules(),
    after_edit=wounds.after_edit,
    before_removal=lineup.before_removal,
)
name_in_reference(SYSTEM.tray_rule, RollDice.run)
