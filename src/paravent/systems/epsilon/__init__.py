"""Projet Epsilon, a 2d6 game played by forum post."""

from pathlib import Path

from paravent.engine.combat.lineup import LeaveFight
from paravent.engine.combat.rounds import FinishTurn
from paravent.engine.model.rule_reference import read_rules
from paravent.engine.system import System
from paravent.systems.epsilon import (
    attack,
    checks,
    defence,
    dodge,
    fight,
    fight_odds,
    house,
    lineup,
    rolls,
    sheet,
    skills,
    wounds,
)

_HERE = Path(__file__).parent

SYSTEM = System(
    id="epsilon",
    house=house.House,
    own_entities=(sheet.Character, fight.Fight, defence.PrerolledDefence, defence.Volley),
    own_actions=(
        checks.Check,
        checks.Opposed,
        checks.Declare,
        checks.DemandRoll,
        attack.Attack,
        dodge.Dodge,
        defence.PrerollDefence,
        lineup.Initiative,
        lineup.StartFight,
        lineup.JoinFight,
        LeaveFight,
        lineup.EndTurn,
        lineup.Delay,
        lineup.SeizeTurn,
        lineup.EndFight,
        wounds.Bleed,
        wounds.Treat,
        # Stored in prompts, follow-ups and timers.
        attack.NameZone,
        checks.DemandedRoll,
        checks.Resist,
        defence.Defend,
        defence.LandVolley,
        dodge.EndDodge,
        FinishTurn,
        rolls.Incident,
        wounds.LoseBlood,
        wounds.Recover,
    ),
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
