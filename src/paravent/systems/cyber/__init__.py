"""A cyberpunk game on the d20 rules."""

from paravent.engine.combat.lineup import EndFight, LeaveFight
from paravent.engine.model.packing import Packing
from paravent.system import System, found_in
from paravent.systems.cyber import after_step, creation, house, outcomes, recap, sheet_edits
from paravent.systems.cyber.battle_map import terrain
from paravent.systems.cyber.odds import forecaster
from paravent.systems.cyber.stat_block import skills
from paravent.systems.cyber.wounds import dying

SYSTEM = System(
    **found_in(__name__, LeaveFight, EndFight),
    house=house.House,
    vocabularies={"skills": skills.KEYS},
    forecasters=(forecaster.CyberForecaster,),
    outcomes=outcomes.OUTCOMES,
    recap_rules=recap.RULES,
    creation=creation.CREATION,
    mortality=dying.MORTALITY,
    packing=Packing(left_behind=("hp", "nonlethal", "wounds_lost", "at", "tracker", "on_record")),
    maps=terrain.MAP_RULES,
    after_edit=sheet_edits.after_edit,
    after_step=after_step.after_step,
    after_settings=sheet_edits.after_settings,
    before_removal=sheet_edits.before_removal,
)
