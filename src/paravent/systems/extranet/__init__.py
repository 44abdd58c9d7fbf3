"""The Extranet: the in-game network, economy and politics of a science-fiction LARP."""

from paravent.engine.model.packing import Packing
from paravent.system import System, found_in
from paravent.systems.extranet import house, outcomes, roster, sheet_edits
from paravent.systems.extranet.hacking import tools
from paravent.systems.extranet.network import bank
from paravent.systems.extranet.space import forecaster

SYSTEM = System(
    **found_in(__name__),
    house=house.House,
    outcomes=outcomes.OUTCOMES,
    live_action=True,
    attack="fire",
    knows_rule=tools.knows_rule,
    packing=Packing(left_behind=("number", "player", "damage", "conditions", "contact_code", "scan_code")),
    after_edit=sheet_edits.after_edit,
    before_removal=sheet_edits.before_removal,
    audit=bank.audit,
    forecasters=(forecaster.SpaceForecaster,),
    roster=roster.ROSTER,
)
