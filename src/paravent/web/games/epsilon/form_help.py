"""What a form does, said above it."""

from django.utils.translation import gettext as _

from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.tailoring import explain_side


def preamble(do: str) -> str:
    return {
        "bleed": _("They lose hit points every round until they are treated."),
        "check": _("2d6 plus the skill. With no difficulty, only the total is given."),
        "declare": _("Writes in the journal what a character does, with no dice."),
        "delay": _("The character acts later in this round."),
        "demand_roll": _("The roll waits for the player, however long. You will see on the table who still owes it."),
        "initiative": _("Tells who acts first, and starts no fight."),
        "opposed": _("Each side rolls 2d6 plus a skill, and the higher total wins."),
        "preroll_defence": _(
            "Away for a while? Roll defences now, so that attacks need not wait for you."
            " Nobody sees these dice until they are used, and they cannot be taken back."
        ),
        "treat": _("Stops the bleeding, and may give hit points back."),
    }.get(do, "")


def fit_sheet(visit: Visit, form: DeclaredForm) -> None:
    explain_side(form)
    if "npc" in form.initial and "name" not in form.initial:
        form.drop("stunned", "bleeding")
    elif visit.seat.is_gm and "name" in form.initial:
        # The other way round, the correction would stand in the way of the undo.
        form.preamble = _(
            "Did a wrong figure decide a roll? First undo the roll in the journal, then correct the sheet,"
            " then replay the roll: it keeps its dice."
        )
