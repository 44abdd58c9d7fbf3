"""A phone's mail."""

from django.http import Http404, HttpResponse

from paravent.engine.models import Data
from paravent.systems.extranet.mail import Delivery, Mail, Reply, SendMail, Thread, delivery_id
from paravent.web.extranet.phone import Phone, on_phone


@on_phone()
def mailbox(phone: Phone) -> HttpResponse:
    page = phone.page_of(Delivery)
    return phone.render("mailbox", rows=[row | _sent_to(phone, row) for row in page["rows"]], older=page["older"])


def _sent_to(phone: Phone, delivery: Data) -> Data:
    last = phone.view.latest(Mail, delivery["thread"], 1) if delivery["author"] == phone.me["name"] else []
    return {"to": last[0]["to"]} if last else {}


@on_phone()
def compose(phone: Phone) -> HttpResponse:
    return phone.render("compose", send=phone.form(SendMail))


@on_phone()
def thread(phone: Phone, thread: str) -> HttpResponse:
    delivery = phone.view.get(delivery_id(phone.id, thread), Delivery)
    if delivery is None:
        raise Http404
    return phone.render(
        "thread",
        thread=phone.view.get(thread, Thread),
        # Staff also see which of them wrote each mail.
        mails=phone.visit.view.find(Mail, thread),
        # Staff who look into a player's mail leave no trace, and earn nobody a point.
        marks_read=delivery["unread"] and (phone.sheet.npc or not phone.visit.seat.is_gm),
        # A reply to an announcement starts a thread of its own, which this page would not show.
        then="" if phone.view.game.get(Thread, thread).members else phone.url("phone-mail"),
        reply=phone.form(Reply, thread=thread),
    )
