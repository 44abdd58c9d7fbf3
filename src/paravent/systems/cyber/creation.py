"""Making a runner. The fighting figures come last, since they follow from all the rest."""

from paravent.engine.model.creation import Creation, CreationStep
from paravent.systems.cyber.stat_block.skills import ABILITIES

CREATION = Creation(
    steps=(
        CreationStep("identity", ("name", "notes")),
        CreationStep("abilities", (*ABILITIES, "level", "max_hp", "base_attack", "speed")),
        CreationStep("skills", ("skills", "traits")),
        CreationStep("equipment", ("gear", "implants", "reduction", "helmet", "money", "belongings")),
        CreationStep("combat", ("fortitude", "reflex", "will", "melee", "ranged", "ac", "initiative")),
    )
)
