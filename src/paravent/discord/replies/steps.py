"""What each step leads to."""

from collections.abc import Callable
from dataclasses import replace

from paravent.discord.replies import editing, sending
from paravent.discord.replies.actions import actions_reply, start
from paravent.discord.replies.commands import COMMANDS
from paravent.discord.replies.controls import Input, Modal, Reply, Step, Verb
from paravent.discord.replies.form import form_reply
from paravent.discord.replies.owed import journal_reply, owed_reply
from paravent.discord.replies.real_dice import ask_faces
from paravent.discord.replies.sheet import sheet_reply
from paravent.discord.replies.wording import warning
from paravent.text.message import Refusal
from paravent.web.auth.seat_context import SeatContext


def _command(context: SeatContext, step: Step, sent: Input) -> Reply:
    answer = COMMANDS[step.about].answer
    assert answer
    return answer(context, step.form.given, step.form.key)


def _chosen(sent: Input, otherwise: str) -> str:
    return str(sent.picked[0]) if sent.picked else otherwise


_STEPS: dict[Verb, Callable[[SeatContext, Step, Input], Reply | Modal]] = {
    "command": _command,
    "owed": lambda context, step, sent: owed_reply(context, _chosen(sent, step.about)),
    "journal": lambda context, step, sent: journal_reply(context),
    "sheet": lambda context, step, sent: sheet_reply(context, _chosen(sent, "")),
    "actions": lambda context, step, sent: actions_reply(context, step.form),
    "start": lambda context, step, sent: start(context, replace(step.form, do=_chosen(sent, step.form.do))),
    "form": lambda context, step, sent: form_reply(context, step.form),
    "open_field": editing.open_field,
    "list": editing.list_reply,
    "pick": editing.pick,
    "ask_search": editing.ask_search,
    "ask_values": editing.ask_values,
    "take_values": editing.take_values,
    "take_amount": editing.take_amount,
    "send": sending.send,
    "send_with_real_dice": sending.send,
    "ask_faces": ask_faces,
    "take_faces": sending.take_dice,
    "finish_dice": sending.take_dice,
    "give_up_dice": sending.give_up_dice,
}


def follow(context: SeatContext, step: Step, sent: Input) -> Reply | Modal:
    """A step that can no longer be taken says why, and leads to what is owed now."""
    try:
        found = _STEPS[step.verb](context, step, sent)
    except Refusal as refusal:
        return owed_reply(SeatContext(context.seat)).under(warning(refusal.message))
    return found.under(*step.above) if isinstance(found, Reply) else found
