"""A phone's home page, its contacts and its inventory."""

from django.http import HttpResponse

from paravent.store.ledger import journal
from paravent.store.ledger.journal import Post
from paravent.systems.extranet.bounties.board import Bounty
from paravent.systems.extranet.network.contacts import AddContact
from paravent.systems.extranet.network.inventory import SHELVES, Give, SpendItems
from paravent.web.games.extranet.missions.scenes import under_way
from paravent.web.games.extranet.phone.qr_codes import code_link
from paravent.web.games.extranet.phone_access import Phone, PhoneForm, on_phone, own_accounts
from paravent.web.story.portraits.tags import portrait_html
from paravent.web.table.waiting import waiting

_NO_NEWS = ("sheet.created", "extranet.line.reads")


def _news(phone: Phone) -> list[Post]:
    posts = filter(None, map(phone.visit.discreetly, journal.latest(phone.visit.campaign, phone.view.seat, size=8)))
    return [post for post in posts if all(line.message.key not in _NO_NEWS for line in post.lines)]


@on_phone()
def home(phone: Phone) -> HttpResponse:
    visit, news = phone.visit, _news(phone)
    return phone.render(
        "home",
        wanted=phone.view.all_shown(Bounty, f"on:{phone.id}"),
        **under_way(phone.view, phone.id),
        others=[other for other in own_accounts(visit) if other.id != phone.id],
        posts=news,
        has_report=any(line.message.key == "extranet.line.report" for post in news for line in post.lines),
        **({} if visit.seat.is_gm else waiting(visit)),
    )


@on_phone()
def contacts(phone: Phone) -> HttpResponse:
    return phone.render(
        "contacts",
        rows=[
            {"owner": phone.id, "id": each.id, "name": each.name, "portrait": portrait_html(phone.visit, each.id)}
            for each in phone.contacts
        ],
        add=phone.later(AddContact),
        contact_link=code_link(phone.visit, "extranet-meet", phone.me.contact_code),
        scan_link=code_link(phone.visit, "extranet-scan", phone.me.scan_code),
    )


def _handling(phone: Phone) -> list[PhoneForm]:
    give = phone.form(Give)
    give.form.order_fields(["to"])
    return [give, phone.form(SpendItems)]


@on_phone()
def inventory(phone: Phone) -> HttpResponse:
    shelves = [(shelf, stock.items()) for shelf in SHELVES if (stock := phone.me.shown[shelf])]
    held = [key for _, lots in shelves for key, _ in lots]
    offered = held, held and phone.contact_count
    return phone.render("inventory", shelves=shelves, forms=lambda: _handling(phone), offered=offered)
