"""The Extranet: the in-game network, economy and politics of a science-fiction LARP."""

from pathlib import Path

from paravent.engine.model.entities import Entity
from paravent.engine.model.rule_reference import read_rules
from paravent.engine.play.actions import Action
from paravent.engine.system import System, declared_in
from paravent.systems.extranet import house, roster, sheet_edits
from paravent.systems.extranet.hacking import tools
from paravent.systems.extranet.network import bank
from paravent.systems.extranet.space import forecaster

_HERE = Path(__file__).parent

SYSTEM = System(
    id="extranet",
    house=house.House,
    own_entities=declared_in(__name__, Entity),
    own_actions=declared_in(__name__, Action),
    rules=read_rules("extranet", _HERE / "rules.toml"),
    catalogues=_HERE / "locale",
    demo=_HERE / "demo.toml",
    live_action=True,
    knows_rule=tools.knows_rule,
    after_edit=sheet_edits.after_edit,
    before_removal=sheet_edits.before_removal,
    audit=bank.audit,
    forecasters=(forecaster.SpaceForecaster,),
    roster=roster.ROSTER,
)
