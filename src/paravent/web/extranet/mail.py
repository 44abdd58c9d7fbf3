"""A phone's mail."""

from django.http import Http404, HttpResponse

from paravent.systems.extranet.mail import Delivery, Mail, Reply, SendMail, Thread, delivery_id
from paravent.web.extranet.phone import Phone, on_phone


@on_phone()
def mailbox(phone: Phone) -> HttpResponse:
    return phone.render("mailbox", **phone.page_of(Delivery))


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
        reply=phone.form(Reply, thread=thread),
    )
