"""Joining an Operation, and scanning a badge before logging in."""

from playwright.sync_api import expect

from tests.browser.table import DESKTOP, fits, tap, unfold
from tests.browser.test_extranet import meet, prepare, press, printed, service, staff_does, tab, told


def test_an_operation_is_joined_by_invitation_and_staff_mend_a_mistyped_one(server, visitors, tmp_path, shot):
    staff, nyx, zoe, orso, rex = prepare(server, visitors, tmp_path)
    staff_does(staff, "Ouvrir un événement")
    meet(nyx, printed(staff, "Badges", "Zoé")[0])
    meet(orso, printed(staff, "Badges", "Nyx")[0])
    staff_does(staff, "Clore l’événement")
    staff_does(staff, "Ouvrir un downtime")
    for page in (nyx, zoe, orso, rex):
        service(page, "Downtime")

    lead = unfold(nyx, "Mener une Opération")
    lead.get_by_label("Titre").fill("Nuit noire")
    lead.get_by_label("Influence").fill("1")
    unfold(nyx, "Contacts à inviter").get_by_label("Zoé").check()
    tap(lead, "Déposer cet ordre")
    expect(nyx.get_by_role("main")).to_contain_text("Invités à « Nuit noire » : Zoé")
    shot(nyx, "operation-leader")

    invitation = unfold(zoe, "Nuit noire — Nyx")  # with no reload
    invitation.get_by_label("Influence").first.fill("2")
    shot(zoe, "operation-guest")
    tap(invitation, "Participer")
    told(zoe, "Opération Nuit noire, menée par Nyx")

    typed = unfold(orso, "Rejoindre une Opération")
    typed.get_by_label("Meneur").select_option(label="Nyx")
    typed.get_by_label("Titre").fill("La nuit noir")
    typed.get_by_label("Influence").fill("4")
    tap(typed, "Déposer cet ordre")
    told(orso, "dépose un ordre")

    staff_does(staff, "Clore les ordres")
    expect(staff.locator("#strays")).to_contain_text("Vise peut-être : Nuit noire — Nyx")
    assert fits(staff)
    shot(staff, "operation-strays")
    staff.set_viewport_size(DESKTOP)
    shot(staff, "operation-strays-desktop")
    tap(staff.locator("#strays"), "Rattacher")
    shot(staff, "operation-attach")
    press(staff, "Rattacher")
    expect(staff.get_by_role("main")).to_contain_text("Influence totale : 7")
    tap(staff, "Trancher")
    staff.locator("[name=cost]").fill("7")
    press(staff, "Trancher")
    tap(staff, "Publier les résultats")
    press(staff, "Publier les résultats")
    expect(orso.get_by_role("main")).to_contain_text("Nuit noire, menée par Nyx, 4 d’Influence — réussite.")
    expect(rex.get_by_role("main")).to_contain_text("Vous n’avez déposé aucun ordre")


def test_a_badge_scanned_before_logging_in_by_card_is_not_forgotten(server, visitors, tmp_path, shot):
    staff = prepare(server, visitors, tmp_path)[0]
    staff_does(staff, "Ouvrir un événement")
    tab(staff, "Console")
    campaign, phone = staff.url, visitors.page()
    login, biometric = printed(staff, "Cartes d’accès", "Nyx")[0], printed(staff, "Cartes d’accès", "Orso")[1]
    phone.goto(f"{campaign}extranet/meet?code={printed(staff, 'Badges', 'Orso')[0]}")
    expect(phone.get_by_role("main")).to_contain_text("Connectez-vous d’abord")
    shot(phone, "scan-log-in")
    card = phone.context.new_page()
    card.goto(f"{server.url}/join/{login.replace('-', '').replace(' ', '')}")
    tap(card, "Rejoindre en tant qu")
    press(card, "Ajouter un contact")
    told(card, "Orso")
    card.goto(f"{campaign}extranet/scan?code={biometric}")
    expect(card.get_by_role("main")).to_contain_text("il ne sert qu’aux chasseurs de primes")
    shot(card, "scan-biometric")
