"""The Extranet's pages, and its secrets as they reach a browser: by page, API, live stream or export."""

import re
import time
from dataclasses import replace
from datetime import datetime
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import transaction

from paravent.engine.model.seats import ANONYMOUS
from paravent.store.ledger import writing
from paravent.web.rendering import figures
from tests.web.people import text_of

PHONE_PAGES = ["", "bank", "contacts", "inventory", "mail", "mail/new", "sectors", "downtime", "excavators", "bounties"]
STAFF_PAGES = [
    "books",
    "downtime",
    "find",
    "print/cards",
    "print/badges",
    "print/balances",
    "roster",
    "roster.xlsx",
    "ledger.xlsx",
    "codes.xlsx",
]


def on_phone(larp, name, page=""):
    return f"extranet/of/{larp.id(name)}/{page}"


@pytest.fixture
def no_points_needed(larp):
    larp.gm.act("set_house", values={"points_needed": 0})


def hack(larp, target, prize="credits", roll=100):
    larp.gm.act("hack", dice=[roll], actor=larp.id("Nyx"), target=larp.id(target), prize=prize)


def received(larp, name):
    """All that this player's browser can get."""
    player, system = larp.player(name), larp.campaign.system
    paths = [on_phone(larp, name, page) for page in (*PHONE_PAGES, "hacking", f"hacking/{larp.id('Nyx')}")]
    paths += ["journal", "rules", "house", "sheets", "table/waiting", "extranet/roster.xlsx", "extranet/ledger.xlsx"]
    paths += [f"do/{do}" for do in ("give", "craft", "hack", "assist")]
    responses = [player.get(path) for path in paths]
    responses += [
        player.api(path) for path in ("journal", "actions", *(f"entities/{kind}" for kind in system.entities))
    ]
    fresh_keys = r'(data-once|data-csrf|name="once" value|name="csrfmiddlewaretoken" value)="[^"]*"'
    return [(each.status_code, re.sub(fresh_keys, "", each.content.decode())) for each in responses]


@pytest.fixture
def twins(larp, monkeypatch):
    """Plays each secret in turn from the same start, then the same sequel, and gives what the outsider got."""
    frozen, real_occasion = time.time(), writing._occasion
    monkeypatch.setattr(time, "time", lambda: frozen)
    calendar = SimpleNamespace(fromtimestamp=datetime.fromtimestamp, now=lambda tz: datetime.fromtimestamp(frozen, tz))
    monkeypatch.setattr(figures, "datetime", calendar)  # a date shows its year once that is past

    def seeded(label):
        steps = count()
        monkeypatch.setattr(writing, "_occasion", lambda *a: replace(real_occasion(*a), seed=f"{label}{next(steps)}"))

    def play(outsider, *secrets, sequel=lambda: None):
        keys, outcomes = larp.seat(outsider).role.keys, []
        larp.player(outsider)
        for secret in secrets:
            with transaction.atomic():
                woken = []
                monkeypatch.setattr(writing, "wake", lambda _, to, woken=woken: keys.isdisjoint(to) or woken.append(1))
                seeded("secret")
                secret()
                seeded("sequel")
                sequel()
                outcomes.append((woken, received(larp, outsider)))
                transaction.set_rollback(True)
        return outcomes

    return play


def test_a_bystander_gets_the_same_whether_or_not_there_is_a_hack(larp, twins, no_points_needed):
    one, other = twins("Rex", lambda: None, lambda: hack(larp, "Orso", "mail"))
    assert one == other


def test_a_victim_gets_the_same_whether_or_not_their_mail_is_stolen(larp, twins, no_points_needed):
    def steal():
        hack(larp, "Orso", "mail")
        larp.gm.act("take_mails", actor=larp.id("Nyx"), target=larp.id("Orso"), picks=[1, 2])

    one, other = twins("Orso", lambda: None, steal)
    assert one == other


@pytest.mark.parametrize("roll", [1, 100], ids=["failure", "theft"])
def test_a_victim_gets_the_same_whoever_the_hacker_is(larp, twins, no_points_needed, roll):
    larp.gm.act("edit", target=larp.id("Rex"), values={"skills": ["hacking"]})

    def by(name):
        return lambda: larp.gm.act("hack", dice=[roll], actor=larp.id(name), target=larp.id("Orso"))

    one, other, spared = twins("Orso", by("Nyx"), by("Rex"), lambda: None)
    assert one == other
    assert one != spared


@pytest.fixture
def downtime(larp):
    larp.gm.act("set_house", values={"complication_cap": 0})
    larp.gm.act("close_event")
    larp.gm.act("open_downtime")

    def order(do, name, influence=4):
        return lambda: larp.gm.act(do, actor=larp.id(name), sector=larp.id("Mines", "sector"), influence=influence)

    return order


def test_a_rival_gets_the_same_whatever_the_sealed_orders(larp, twins, downtime):
    def sequel():
        downtime("defend_sector", "Orso", 2)()
        larp.gm.act("close_downtime")

    one, other = twins("Orso", lambda: None, downtime("conquer", "Nyx"), sequel=sequel)
    assert one == other


def test_a_sabotaged_holder_gets_the_same_whoever_did_it(larp, twins, downtime):
    def publish():
        larp.gm.act("close_downtime")
        larp.gm.act("publish_downtime")

    larp.gm.act("edit", target=larp.id("Rex"), values={"influence": 4})
    one, other = twins("Orso", downtime("sabotage", "Nyx"), downtime("sabotage", "Rex"), sequel=publish)
    assert one == other
    assert any("was sabotaged" in page for _, page in one[1])


def test_hacking_does_not_exist_for_those_who_cannot(larp):
    """extranet.hack-secrecy"""
    orso = larp.player("Orso")
    assert text_of(orso.get(on_phone(larp, "Orso", "hacking"))) == text_of(orso.get(on_phone(larp, "Orso", "nothing")))
    assert (orso.get("do/hack").status_code, orso.get("do/nothing").status_code) == (404, 404)
    assert orso.api("actions/hack", {"fields": {}}).json()["key"].startswith("input.unknown")
    everything = " ".join(page for _, page in received(larp, "Orso")[:-30] if "/hacking" not in page).lower()
    assert not re.search(r"hack|vulnerab|ghost|siphon", re.sub(r"/do/hack", "", everything))
    assert b"hack" not in larp.stranger().get("/rules/extranet").content.lower()
    assert b"extranet.hack-points" in larp.player("Nyx").get("rules").content
    assert ANONYMOUS.keys.isdisjoint(larp.campaign.system.house.audience)


def test_a_player_gets_into_no_staff_page_and_no_other_phone(larp):
    nyx = larp.player("Nyx")
    payment = larp.entities("payment")[0].id
    for page in [*STAFF_PAGES, f"file/{larp.id('Nyx')}", f"books/{payment}"]:
        assert (larp.gm.get(f"extranet/{page}").status_code, nyx.get(f"extranet/{page}").status_code) == (200, 403)
    assert {nyx.get(on_phone(larp, "Orso", page)).status_code for page in PHONE_PAGES} == {404}


def test_the_hacker_sees_risk_against_gain(larp):
    choices = {"actor": larp.id("Nyx"), "target": larp.id("Orso"), "extra": 5, "terms": 1}
    nyx, page = larp.player("Nyx"), on_phone(larp, "Nyx", f"hacking/{larp.id('Orso')}")
    assert "Risk of failure ≈ 15% Share of the balance 25%" in nyx.text(page, **choices)
    assert "Risk of failure ≈ 25% Mails taken 9" in nyx.text(page, **choices, prize="mail", programs="ghost")


def test_staff_trace_a_theft_and_refund_it_without_naming_the_hacker(larp):
    theft = next(payment for payment in larp.entities("payment") if payment.reason == "theft")
    balance, page = larp.sheet("Halo").credits, f"extranet/books/{theft.id}"
    assert "Givre → Halo" in larp.gm.text(page)
    for _ in range(2):
        larp.gm.post(page, once="same")
    assert larp.sheet("Halo").credits == balance + theft.amount
    statement = larp.player("Halo").text(on_phone(larp, "Halo", "bank")).partition("Statement")[2]
    assert re.search(rf"^ Refund.{{1,30}}\+{theft.amount}\d+ Debit.{{1,30}}−{theft.amount}", statement)


def test_one_queue_holds_all_that_waits_for_staff(larp, no_points_needed):
    larp.gm.act("set_house", values={"failures_noticed": 1})
    hack(larp, "Orso", roll=1)
    larp.player("Orso").act("recall_excavator", actor=larp.id("Orso"))
    larp.gm.act("post_bounty", target=larp.id("Nyx"), reward=10, reason="Vol")
    larp.player("Rex").act("claim_bounty", actor=larp.id("Rex"), code=larp.sheet("Nyx").scan_code)
    queue = larp.gm.text().partition("Event under way")[0]
    for waiting in (
        "a consequence is due",
        "recall an excavator",
        "claims the bounty on Nyx",
        "Orso writes to Intendance",
    ):
        assert waiting in queue


def test_a_plot_waits_for_its_answer_and_the_report_gives_it(larp, downtime):
    larp.player("Rex").act("plot", actor=larp.id("Rex"), name="Enquête", text="Qui paie Corbeau ?")
    assert "Rex — Plot: Enquête Decide" in larp.gm.text()
    larp.gm.post(f"extranet/verdict/{larp.entities('order')[0].id}", answer="Personne.")
    larp.gm.act("close_downtime")
    larp.gm.act("publish_downtime")
    assert "Plot: Enquête — “Personne.”" in larp.player("Rex").text(on_phone(larp, "Rex", "downtime"))


def test_staff_answer_as_an_npc_under_their_own_name_which_players_never_see(larp):
    thread = next(thread.id for thread in larp.entities("thread") if thread.name == "Filon d’iridium")
    assert larp.gm.act("reply", actor=larp.id("Intendance"), thread=thread, body="Dix pour cent.")["author"] == "EVENTS"
    assert "Intendance EVENTS" in larp.gm.text(on_phone(larp, "Intendance", f"mail/{thread}"))
    assert "Dix pour cent." in larp.player("Orso").text(on_phone(larp, "Orso", f"mail/{thread}"))
    assert not any("EVENTS" in page for _, page in received(larp, "Orso"))


@pytest.mark.parametrize(
    ("typed", "first"), [("ny", "Nyx"), ("ET", "Étain"), ("cz", "Commissaire Zéro"), ("mu", "La Murène")]
)
def test_two_keystrokes_find_a_character(larp, typed, first):
    assert larp.gm.text("extranet/find", q=typed).startswith(first)


def test_a_card_has_the_login_and_the_secret_code_and_a_badge_neither(larp):
    nyx, code = larp.sheet("Nyx"), larp.seat("Nyx").code
    cards, badges = (larp.gm.text(f"extranet/print/{page}") for page in ("cards", "badges"))
    assert [each in cards for each in (code[:5] + "-" + code[5:], nyx.scan_code)] == [True, True]
    assert [each in badges for each in (code[:5], nyx.scan_code, nyx.contact_code)] == [False, False, True]
    total = sum(character.credits for character in larp.entities("character"))
    assert f"Credits in play {total:,}" in larp.gm.text("extranet/print/balances")


def test_a_statement_is_paged(larp):
    for amount in range(1, 36):
        larp.gm.act("adjust_credits", target=larp.id("Rex"), amount=amount, memo=f"ligne {amount}.")
    rex, page = larp.player("Rex"), on_phone(larp, "Rex", "bank")
    first = rex.get(page)
    second = rex.text(page, before=re.search(r"\?before=(\w+)", first.content.decode())[1])
    assert re.findall(r"ligne (\d+)", text_of(first) + second) == [str(amount) for amount in range(35, 0, -1)]
