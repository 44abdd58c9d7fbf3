"""Making a runner. The fighting figures come last, since they follow from all the rest."""

from paravent.engine.model.creation import Creation, CreationStep
from paravent.systems.cyber.stat_block.skills import ABILITIES
from paravent.systems.cyber.stat_block.stats import NPC_TRAITS, SAVES
from paravent.systems.cyber.stat_block.suggestions import SUGGESTIONS

CREATION = Creation(
    steps=(
        CreationStep("identity", ("name", "notes")),
        CreationStep("abilities", (*ABILITIES, "level", "max_hp", "speed")),
        CreationStep("skills", ("skills", "good_saves", "traits")),
        CreationStep("equipment", ("gear", "implants", "armour", "reduction", "helmet", "money", "belongings")),
        CreationStep("combat", ("base_attack", "melee", "ranged", "ac", "initiative", *SAVES)),
    ),
    with_free=lambda game, values: values | {"soul": game.house.full_soul},
    npc_only={"traits": NPC_TRAITS},
    suggestions=SUGGESTIONS,
)
