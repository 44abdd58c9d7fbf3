"""A newcomer, on a phone, who follows only what the empty pages say."""

import re

from playwright.sync_api import expect

from tests.browser.table import PHONE, fits, go, invite, new_campaign, reads, submit, tap


def write_sheet(gm, step, name):
    go(gm, "Table")
    tap(gm, step)
    gm.get_by_label("Nom", exact=True).fill(name)
    gm.get_by_label("Bagarre").fill("8" if "joueur" in step else "2")
    tap(gm, "Enregistrer")
    expect(gm.locator("#sheets")).to_contain_text(name)


def test_from_an_empty_folder_to_a_first_attack(server, visitors):
    server.start()
    gm = visitors.owner(PHONE)
    new_campaign(gm, "gumshoe")
    write_sheet(gm, "Créez le personnage d’un joueur", "Léna")
    write_sheet(gm, "Créez un adversaire", "Garde")
    tap(gm.locator("#sheets"), "Garde")
    facts = gm.locator(".facts dt")
    expect(facts.filter(has_text=re.compile("Niveaux|Armure"))).to_have_text(["Niveaux de compétence", "Armure"])
    expect(facts.filter(has_text="Niveaux")).to_be_hidden()  # the pools to tap show them
    expect(facts.filter(has_text="addiction")).to_have_count(0)
    tap(gm, "Cloner")
    submit(gm, copies=5)
    go(gm, "Table")
    expect(gm.locator(".steps .done")).to_have_count(2)
    lena = visitors.player(invite(gm, "Camille", "Léna"))
    go(gm, "Table")
    tap(gm, "Lancer un combat")
    submit(gm)

    # Seven fighters fill a phone, so the call to play leads to the buttons.
    tap(lena.locator("#waiting"), "Le combat")
    target = lena.locator("#attack").get_by_role("radio", name="Garde 6")
    expect(target).to_be_in_viewport()
    target.check()
    # Hit on 3: five faces out of six with 1 point.
    lena.locator("#attack").get_by_role("button", name=re.compile(r"^1 ≈\s83\s% de toucher")).click()
    reads(gm, "Léna attaque Garde 6")
    tap(gm, "Round suivant")
    expect(lena.locator("#stage")).to_contain_text("Round 2")
    assert fits(gm)
    assert fits(lena)


def test_a_fold_with_no_id_stays_open_through_a_live_update(server, visitors, intercepting):
    ada = visitors.player(server.start("--demo").seat("Ada"))

    def without_the_id(route):
        route.fulfill(response=(reply := route.fetch()), body=re.sub(r'id=\\?"attack-options\\?"', "", reply.text()))

    ada.route(re.compile(r"/c/\w+/(table/stage.*)?$"), without_the_id)
    ada.reload()
    fold = ada.locator("#choices details:not([id])")
    fold.locator("summary").click()
    ada.get_by_role("radio", name="Vigile").check()
    expect(ada.locator(".weapons")).to_be_visible()
    expect(fold).to_have_attribute("open", "")
