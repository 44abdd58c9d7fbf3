"""Every QR code of a LARP leads somewhere useful, whoever scans it."""

import pytest
from django.contrib.auth.models import User

from tests.web.people import Table, text_of

CODES = {"meet": "contact_code", "scan": "scan_code"}


def scan(person, page, name="Orso"):
    code = getattr(person.table.sheet(name), CODES[page])
    return person.client.get(person.address(f"extranet/{page}"), {"code": code}, follow=True)


def hunter(larp):
    return next(each.name for each in larp.entities("character") if each.has("bounty_hunter") and not each.npc)


def test_a_biometric_code_tells_someone_who_is_no_hunter_what_it_is_and_not_whose(larp):
    page = scan(larp.player("Nyx"), "scan")
    assert page.status_code == 200
    assert "only a bounty hunter can use" in text_of(page)
    assert text_of(page) == larp.player("Nyx").text("extranet/scan", code="WRONG")


def test_ones_own_biometric_code_is_said_to_be_so(larp):
    for name in ("Nyx", hunter(larp)):
        assert "your own biometric code" in text_of(scan(larp.player(name), "scan", name))


@pytest.mark.parametrize("page", CODES)
def test_staff_reach_the_characters_page(larp, page):
    assert scan(larp.gm, page).redirect_chain[-1][0].endswith(f"extranet/file/{larp.id('Orso')}")
    assert "No character has this code" in larp.gm.text(f"extranet/{page}", code="WRONG")
    assert "No character has this code" in larp.gm.text(f"extranet/{page}")


@pytest.mark.parametrize("by_card", [False, True])
@pytest.mark.parametrize(("page", "leads_to"), [("meet", "contacts"), ("scan", "bounties")])
def test_a_scan_is_kept_through_logging_in_and_used_once(larp, page, leads_to, by_card):
    person, name = larp.stranger(), hunter(larp)
    code = larp.seat(name).code
    assert "First log in" in text_of(scan(person, page))
    person.post("/join", code="WRONG")

    def log_in():
        return person.client.post(*([f"/join/{code}"] if by_card else ["/join", {"code": code}]), follow=True)

    landing = log_in()
    assert landing.request["PATH_INFO"].endswith(f"of/{larp.id(name)}/{leads_to}")
    assert f'value="{getattr(larp.sheet("Orso"), CODES[page])}"' in landing.content.decode()
    assert log_in().request["PATH_INFO"].endswith(f"of/{larp.id(name)}/")


def test_a_scan_is_kept_through_the_staffs_login(larp):
    account, person = User.objects.get(), larp.stranger()
    account.set_password("a long password")
    account.save()
    scan(person, "meet")
    landing = person.client.post("/login", {"username": account.username, "password": "a long password"}, follow=True)
    assert landing.request["PATH_INFO"].endswith(f"extranet/file/{larp.id('Orso')}")


def test_a_scan_does_not_divert_a_login_to_another_campaign(larp):
    person, other = larp.stranger(), Table("extranet")
    scan(person, "meet")
    assert person.post("/join", code=other.seat("Nyx").code).url == f"/c/{other.campaign.id}/"
