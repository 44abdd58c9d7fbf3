"""The pages that every phone has: home, bank, contacts and inventory."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse

from paravent.store.ledger import journal
from paravent.store.ledger.journal import Post
from paravent.systems.extranet.bounties.board import Bounty
from paravent.systems.extranet.network.bank import PayDebt, Payment, Transfer
from paravent.systems.extranet.network.contacts import AddContact
from paravent.systems.extranet.network.inventory import SHELVES, Give, SpendItems
from paravent.systems.extranet.sheets import own_characters
from paravent.web.auth.visit import Visit
from paravent.web.games.extranet.missions.scenes import under_way
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.table.waiting import waiting

_NO_NEWS = ("sheet.created", "extranet.line.reads")


def code_link(visit: Visit, page: str, code: str) -> str:
    return str(settings.HOSTING.origin) + visit.url(page, code=code)


def _news(phone: Phone) -> list[Post]:
    posts = filter(None, map(phone.visit.discreetly, journal.latest(phone.visit.campaign, phone.view.seat, size=8)))
    return [post for post in posts if all(line.message.key not in _NO_NEWS for line in post.lines)]


@on_phone()
def home(phone: Phone) -> HttpResponse:
    visit, sheet, news = phone.visit, phone.sheet, _news(phone)
    return phone.render(
        "home",
        corporation=phone.view.old_get(phone.me["corporation"]),
        trades={skill: sheet.has(skill) for skill in ("geology", "bounty_hunter", "hacking")},
        wanted=phone.view.old_find(Bounty, f"on:{phone.id}"),
        **under_way(phone.view, phone.id),
        others=[other for other in own_characters(visit.view.game) if other.id != phone.id],
        posts=news,
        has_report=any(line.message.key == "extranet.line.report" for post in news for line in post.lines),
        **({} if visit.seat.is_gm else waiting(visit)),
    )


@on_phone()
def bank(phone: Phone) -> HttpResponse:
    return phone.render(
        "bank",
        pay=phone.later(Transfer),
        repay=phone.later(PayDebt),
        offered=(phone.contact_count, bool(phone.me["debt"])),
        **phone.page_of(Payment),
    )


@on_phone()
def contacts(phone: Phone) -> HttpResponse:
    return phone.render(
        "contacts",
        rows=[{"owner": phone.id, "id": each["id"], "name": each["name"]} for each in phone.contacts],
        add=phone.later(AddContact),
        contact_link=code_link(phone.visit, "extranet-meet", phone.me["contact_code"]),
        scan_link=code_link(phone.visit, "extranet-scan", phone.me["scan_code"]),
    )


def _handling(phone: Phone) -> list[dict[str, Any]]:
    forms = [phone.form(Give), phone.form(SpendItems)]
    for each in forms:
        each["form"].order_fields(["to"])
        for shelf in SHELVES:
            stock = each["form"].fields[shelf].widget
            stock.options = [(key, title) for key, title in stock.options if key in phone.me[shelf]]
    return forms


@on_phone()
def inventory(phone: Phone) -> HttpResponse:
    house, me, sheet = phone.house, phone.me, phone.sheet
    held = [key for shelf in SHELVES for key in me[shelf]]
    return phone.render(
        "inventory",
        shelves=[(house.label(s), [(house.title(s, key), n) for key, n in me[s].items()]) for s in SHELVES if me[s]],
        skills=[(key, house.title("skills", key), sheet.uses_left(phone.view.game, key)) for key in me["skills"]],
        augmentations=[house.title("augmentations", key) for key in me["augmentations"]],
        forms=lambda: _handling(phone),
        offered=(held, held and phone.contact_count),
    )
