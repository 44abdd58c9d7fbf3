"""What a form does, said above it: the rule that it applies, or a sentence of its own."""

from django.utils.translation import gettext as _

from paravent.text.message import Message
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words

# Each rule with its actions, but for an action that bears its rule's name.
_ACTIONS = {
    "addiction": "addiction_toll",
    "amnesia": "realise_amnesia",
    "black-market": "buy sell",
    "breakdowns": "choose_disorder choose_illness",
    "chase-round": "chase_spend seal_spend",
    "cooperation": "cooperate",
    "dissociation": "pass_as",
    "drowning": "rescue",
    "electricity": "shake_off",
    "explosion": "detonate",
    "fire": "extinguish",
    "heat": "deed",
    "heat-and-tests": "hot_city",
    "heat-border": "cross_border",
    "heat-protection": "seek_protection new_face",
    "heat-scapegoat": "scapegoat",
    "hot-lead-changes": "cover_tracks",
    "hot-lead-test": "new_place",
    "initiative": "start_fight",
    "many-pursuers": "add_pursuer drop_pursuer",
    "obsession": "use_obsession",
    "paranoia": "paranoid_watch",
    "progress": "flashback",
    "rushing-a-gun": "rush_gun",
    "seize-initiative": "seize",
    "seriously-wounded": "hospitalise",
    "stability-test": "shock",
    "take-the-wheel": "hand_over",
    "trust": "give_trust use_trust",
    "betrayal": "betray use_betrayal",
    "tyres": "flat_tyre",
    "withdrawal": "withdraw",
}
_RULES = {do: rule for rule, actions in _ACTIONS.items() for do in actions.split()}


def preamble(visit: Visit, do: str) -> str:
    rule = f"gumshoe.{_RULES.get(do, do.replace('_', '-'))}"
    known = any(each.id == rule for each in visit.system.rules)
    return _own_sentences().get(do) or (words(Message(f"{rule}.text")) if known else "")


def _own_sentences() -> dict[str, str]:
    course = _("Choose each side's vehicle, and the ability follows. A side with no vehicle runs, on Athletics.")
    return {
        "advance": _("Each experience point raises a rating by 1."),
        "change_course": course,
        "demand_test": _(
            "Each player chooses their spend on their own screen. NPCs roll at once, unless you choose their spends. "
            "A failed Stability test costs as many points as its difficulty."
        ),
        "end_chase": _("Stops the chase before the lead has settled it."),
        "end_turn": _("Drawing a weapon takes the turn. An attack draws its own weapon for free."),
        "first_aid": _(
            "Each point gives back 2 Health, or 1 to oneself, on the latest wound if it is less than a day old. "
            "A player who cannot see the patient's Health pays all the points announced."
        ),
        "investigate": _("No die is rolled. A core clue is free; more costs 1 or 2 points."),
        "join_fight": _("A latecomer acts last until the next round."),
        "leave_fight": _("Takes someone out of the turn order, with no test."),
        "move_ranks": _("Say how many ranks each ability loses. Left blank, they come from the highest."),
        "pursuit_event": _(
            "For what happens in the telling. A chase, a crash, a wound or a rest played here counts by itself."
        ),
        "recall": _("Adds a contact, a language, a vehicle or a city to the agent's past."),
        "refresh": _("Gives points back to these pools. With no number, it fills them."),
        "rest": _(
            "These days pass for everyone, and each gives back 2 Health to whoever needs no hospital. "
            "Those on the run, in withdrawal or in extreme heat or cold heal only if you tick them."
        ),
        "set_heat": _("Sets the Heat by hand. The history keeps the change."),
        "set_passengers": _("Passengers shoot at the lead's range, may jump or guide the driver, and share a crash."),
        "start_chase": course,
        "trigger": _("Calls for the Stability test that holds this disorder off."),
        "wait": _("Wounds bleed, fires burn, pools refresh and the Heat cools. The journal tells what happened."),
    }
