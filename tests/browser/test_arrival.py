"""From one invitation to an agent in play, through the screens alone."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.axe import faults_within
from tests.browser.table import at_rest, fits, go, new_campaign, reads, submit, tap


def leave_by(page, button, scope="main"):
    with page.expect_navigation():
        tap(page.locator(scope), button)


def onward(page, button, title):
    assert fits(page)
    leave_by(page, button, "#form")
    expect(page.locator("h1")).to_have_text(title)


def rate(page, ability, rating):
    page.locator("#form").get_by_label(ability, exact=True).fill(str(rating))


def choose_portrait(page):
    Image.new("RGB", (96, 64), "teal").save(picture := BytesIO(), "PNG")
    with page.expect_navigation():
        page.locator(".to-portrait").click()
    at_rest(page)
    page.set_input_files("#portrait-file", {"name": "iris.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    leave_by(page, "Enregistrer")


def test_one_invitation_leads_to_an_agent_with_a_portrait_who_tests_a_contact(server, visitors, dice, shot):
    server.start()
    gm = visitors.owner()
    new_campaign(gm, "gumshoe")
    leave_by(gm, "Invitez vos joueurs")
    leave_by(gm, "Créer le lien")
    link = gm.locator("#table-link [data-copy]").get_attribute("data-copy")
    shot(gm, "arrival-link")
    go(gm, "Table")

    zoe = visitors.page()
    zoe.goto(link)
    zoe.get_by_label("Votre nom ou pseudo").fill("Zoé")
    shot(zoe, "arrival-asking")
    assert faults_within(zoe, "main") == []
    leave_by(zoe, "Demander une place")
    number = zoe.locator(".code").text_content()
    assert fits(zoe)
    shot(zoe, "arrival-waiting")
    expect(gm.locator("#waiting")).to_contain_text(f"Zoé {number}")
    shot(gm, "arrival-told")
    leave_by(gm, "Répondre", "#waiting")
    shot(gm, "arrival-answer")
    leave_by(gm, "Accueillir")

    zoe.wait_for_url("**/c/**")
    leave_by(zoe, "Créer mon personnage")
    zoe.fill("[name=name]", "Iris")
    onward(zoe, "Suivant", "Portrait")
    choose_portrait(zoe)
    onward(zoe, "Suivant", "Compétences générales")
    rate(zoe, "Athlétisme", 8)
    onward(zoe, "Relire", "Iris")
    leave_by(zoe, "Envoyer au MJ")

    leave_by(gm, "Lire", "#drafts")
    gm.get_by_label("Un mot pour le joueur").fill("Il te faut des contacts.")
    leave_by(gm, "Renvoyer au joueur")
    expect(zoe.locator("#own-draft")).to_contain_text("Il te faut des contacts.")
    leave_by(zoe, "Reprendre mon personnage")
    leave_by(zoe, "Modifier", "[aria-labelledby=step-general]")
    rate(zoe, "Contacts", 10)
    onward(zoe, "Relire", "Iris")
    leave_by(zoe, "Envoyer au MJ")
    leave_by(gm, "Lire", "#drafts")
    at_rest(zoe)
    with zoe.expect_navigation():  # her table reloads itself once she has a character
        leave_by(gm, "Accepter le personnage")

    expect(zoe.locator("#stage .portrait img").first).not_to_have_js_property("naturalWidth", 0)
    leave_by(zoe, "Nommer un contact")
    zoe.fill("#form [name=name]", "Viktor")
    submit(zoe, points=3)
    zoe.get_by_role("radio", name="Viktor 3/3").check()
    at_rest(zoe)  # the buttons of the choice before stay until the new ones come
    dice(2)
    zoe.locator("#use").get_by_role("button", name=re.compile(r"^2\b")).click()
    for page in (zoe, gm):
        reads(page, "Iris réussit son test grâce à Viktor")
    expect(zoe.get_by_role("radio", name="Viktor 1/3")).to_be_attached()
    assert fits(zoe)
    shot(zoe, "arrival-contact")
