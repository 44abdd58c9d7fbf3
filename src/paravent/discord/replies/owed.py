"""What a seat owes, as buttons that show their odds; and what it has last read."""

import json
from dataclasses import replace

from paravent.discord.replies.controls import IN_A_ROW, MOST_OPTIONS, Button, Form, Menu, Option, Reply, Step, in_rows
from paravent.discord.replies.filling import blank_offer, terms_of
from paravent.discord.replies.real_dice import dice_reply, draft_of
from paravent.discord.replies.wording import entry_in_words, labelled, odds_in_words, sentence, small, text, warning
from paravent.engine.combat.lineup import EndTurn
from paravent.engine.play.prompts import PromptView
from paravent.engine.secrets.owed import Owing, owed_by_seat
from paravent.store.ledger import journal
from paravent.story.absence.delay import deadline_seen
from paravent.text.message import message
from paravent.web.auth.seat_context import SeatContext
from paravent.web.rendering.responses import new_key, say, words
from paravent.web.table.buttons import price_in_words
from paravent.web.table.waiting import with_replies

_MOST_REPLIES = 3 * IN_A_ROW - 1  # its form has the others
_LAST_ENTRIES = 5


def owed_reply(context: SeatContext, first: str = "", entry: str = "") -> Reply:
    """Where every action ends: its entry, then the next thing to play."""
    done = journal.post(context.campaign, context.view.seat, entry) if entry else None
    told = (done and entry_in_words(done)) or ([sentence("bot.done")] if entry else [])
    if draft := draft_of(context.seat):
        return dice_reply(context, draft).under(*told)
    owings = sorted(owed_by_seat(context.view), key=lambda each: each.key != first)
    reply = (
        owing_reply(context, owings[0], new_key()) if owings else Reply([] if told else [sentence("bot.owed.nothing")])
    )
    others = [Option(each.key, words(each.text)) for each in owings[1:][:MOST_OPTIONS]]
    menus = [Menu(say("bot.owed.others", count=len(owings) - 1), Step("owed"), others)] if others else []
    always = [Button(say("bot.sheet"), Step("sheet")), Button(say("bot.journal"), Step("journal"))]
    if not owings or owings[0].prompt:
        always.insert(0, Button(say("bot.actions"), Step("actions")))
    return replace(reply, rows=[*reply.rows, *menus, always]).under(*told)


def owing_reply(context: SeatContext, owing: Owing, key: str) -> Reply:
    return _prompt_reply(context, owing.prompt, key) if owing.prompt else _turn_reply(context, owing)


def _prompt_reply(context: SeatContext, prompt: PromptView, key: str) -> Reply:
    owed, form = with_replies(context, prompt), Form(key, prompt=prompt.id)
    lines = [text(prompt.text), *([small(message("page.table.points-to-spend"))] if owed.amounts else ())]
    buttons: list[Button] = []
    for reply in owed.replies[:_MOST_REPLIES]:
        answer = form.with_values(json.loads(reply.values))
        offer = blank_offer(context, form).also(**answer.given)
        notes = " · ".join(filter(None, [price_in_words(offer.price), odds_in_words(reply.chances)]))
        lines += [f"- {text(labelled(reply.label, notes or '—'))}"] if notes or reply.peril else []
        lines += [f"  {warning(reply.peril)}"] if reply.peril else []
        odds = "" if reply.chances and reply.chances.awaited else odds_in_words(reply.chances, most=1)
        label = " · ".join(filter(None, [words(reply.label), odds]))
        step = Step("send", answer, seen=terms_of(context, offer))
        buttons.append(Button(label, step, "danger" if reply.peril else "plain" if buttons else "primary"))
    if deadline := deadline_seen(context.view, prompt.id):  # Discord writes it in the reader's own time
        lines.append(f"-# {say('page.absence.deadline', when=f'<t:{deadline}:f>')}")
    if not buttons:
        buttons.append(Button(f"{words(owed.title)}…", Step("form", form), "primary"))
    elif owed.has_form or context.seat.types_dice:
        buttons.append(Button(say("page.form.more-options"), Step("form", form)))
    is_slow = any(reply.chances and reply.chances.awaited for reply in owed.replies)
    return Reply(lines, in_rows(buttons), Step("owed", about=prompt.id) if is_slow else None)


def _turn_reply(context: SeatContext, turn: Owing) -> Reply:
    """These only open a form, so an old one can do no harm."""
    form, commands = Form(given={"actor": turn.character}), context.view.commands()
    usual = [commands[do] for do in (context.system.attack, EndTurn.do) if do in commands]
    buttons = [
        Button(words(kind.title()), Step("start", replace(form, do=kind.do)), "plain" if place else "primary")
        for place, kind in enumerate(usual)
    ]
    return Reply([text(turn.text)], [[*buttons, Button(say("bot.actions"), Step("actions", form))]])


def journal_reply(context: SeatContext) -> Reply:
    posts = journal.latest(context.campaign, context.view.seat, size=4 * _LAST_ENTRIES)
    told = [each for each in posts if not each.is_silent][:_LAST_ENTRIES]
    lines = [part for each in reversed(told) for part in ("", *entry_in_words(each))] or [sentence("bot.journal.empty")]
    return Reply(lines, [[Button(say("bot.back"), Step("owed"))]])
