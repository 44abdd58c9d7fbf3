"""A spy thriller on the GUMSHOE rules."""

from paravent.engine.combat.lineup import EndFight, LeaveFight
from paravent.engine.model.map_rules import MapRules
from paravent.system import System, found_in
from paravent.systems.gumshoe import creation, house, outcomes, packing, recap, sheet_edits
from paravent.systems.gumshoe.chases import chase_odds
from paravent.systems.gumshoe.combat import fight_odds
from paravent.systems.gumshoe.injuries import recuperation, wounds

SYSTEM = System(
    **found_in(__name__, LeaveFight, EndFight),
    house=house.House,
    forecasters=(fight_odds.GumshoeForecaster, chase_odds.ChaseForecaster),
    outcomes=outcomes.OUTCOMES,
    recap_rules=recap.RULES,
    creation=creation.CREATION,
    mortality=wounds.MORTALITY,
    before_time_passes=recuperation.before_time_passes,
    packing=packing.PACKING,
    maps=MapRules(),
    after_edit=sheet_edits.after_edit,
    before_removal=sheet_edits.before_removal,
)
