"""A phone's mail."""

from django.http import Http404, HttpResponse

from paravent.engine.model.base import Data
from paravent.systems.extranet.network.mail import Delivery, Mail, Reply, SendMail, Thread, delivery_id
from paravent.web.games.extranet.phone_access import Phone, on_phone


@on_phone()
def mailbox(phone: Phone) -> HttpResponse:
    page = phone.page_of(Delivery)
    sent = _last_mails(phone, [row["thread"] for row in page["rows"] if row["author"] == phone.me["name"]])
    rows = [row | {"to": sent.get(row["thread"], {}).get("to")} for row in page["rows"]]
    return phone.render("mailbox", rows=rows, older=page["older"])


def _last_mails(phone: Phone, threads: list[str]) -> dict[str, Data]:
    mails = (phone.view.old_get(mail.id) for mail in phone.view.ledger.last_of_each(Mail.kind, threads))
    return {mail["thread"]: mail for mail in mails if mail}


@on_phone()
def compose(phone: Phone) -> HttpResponse:
    return phone.render("compose", send=phone.later(SendMail), offered=(phone.contact_count,))


@on_phone()
def thread(phone: Phone, thread: str) -> HttpResponse:
    delivery = phone.view.old_get(delivery_id(phone.id, thread), Delivery)
    if delivery is None:
        raise Http404
    shown, staff = phone.view.old_get(thread, Thread), phone.visit.seat.is_gm
    # An NPC's mail stays in the staff's queue until one of them answers it, or says that it needs no answer.
    queued = delivery["unread"] and staff and phone.sheet.npc and shown and shown["answerable"]
    return phone.render(
        "thread",
        thread=shown,
        queued=queued,
        # Staff also see which of them wrote each mail.
        mails=phone.visit.view.old_find(Mail, thread),
        # Staff who look into a player's mail leave no trace, and earn nobody a point.
        marks_read=delivery["unread"] and not queued and (phone.sheet.npc or not staff),
        # A reply to an announcement starts a thread of its own, which this page would not show.
        then="" if phone.view.game.get(Thread, thread).members else phone.url("phone-mail"),
        reply=phone.later(Reply, thread=thread),
    )
