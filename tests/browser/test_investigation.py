"""An investigation from the prepared scene to the recap, with the game master on a desktop and two players on phones.

It is the spy demo's second evening. Léna has 2 points of Criminology and of Notice, and Max has Tradecraft.
"""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import at_rest, fits, go, reads, tap, unfold

SCENE, HANDOUT = "La consigne de la gare", "Le cliché du guichet"
CORE, PAID, MISSED, RESTRICTED = "Un billet pour Trieste", "Une serrure crochetée", "Un double fond", "La craie bleue"
WHISPER = "Je connais cette craie"


def follow(page, name, scope=None):
    """For a tap that leads to another page, whose words the one that it leaves may also have."""
    with page.expect_navigation():
        tap(scope or page, name)


def open_part(page, name):
    with page.expect_navigation():
        go(page, "Histoire")
    follow(page, name, page.locator(".parts"))


def to_table(page):
    with page.expect_navigation():
        go(page, "Table")


def add_clue(gm, name, ability, cost=0, restricted=False):
    follow(gm, "Ajouter un indice")
    gm.get_by_label("Titre de l’indice").fill(name)
    gm.get_by_label(ability).check()
    gm.get_by_label("Coût").select_option(str(cost))
    gm.get_by_label("Réservé au premier").set_checked(restricted)
    follow(gm, "Enregistrer")


def prepare(gm):
    open_part(gm, "Scènes")
    follow(gm, "Préparer une scène")
    gm.get_by_label("Titre").fill(SCENE)
    gm.get_by_label("Texte à lire").fill("Le casier 12 est entrouvert.")
    gm.get_by_label("Docteure Sarmento").check()
    Image.radial_gradient("L").save(picture := BytesIO(), "PNG")
    gm.set_input_files("#add-files", {"name": "gare.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    expect(gm.locator("[name=attachments]")).to_be_checked()
    follow(gm, "Enregistrer")
    add_clue(gm, CORE, "Observation")
    add_clue(gm, PAID, "Criminologie", cost=1)
    add_clue(gm, MISSED, "Observation", cost=2)
    add_clue(gm, RESTRICTED, "Ficelles du métier", restricted=True)


def open_scene(gm, *players):
    for player in players:
        expect(player.locator("main")).not_to_contain_text(re.compile(f"{SCENE}|Sarmento"))
    tap(gm, "Ouvrir la scène")
    tap(gm, "Publier le texte")
    for player in players:
        expect(player.locator(".open-scene")).to_contain_text(re.compile(f"{SCENE}.*casier 12", re.DOTALL))
        expect(player.locator(".roster li", has_text="Sarmento")).to_be_visible()


def look(player, ability, offer):
    """The buttons of the ability chosen before stay until the new ones come."""
    at_rest(player)
    player.locator(f"#pool-{ability}").check()
    player.locator(f"#use button[hx-vals*='{ability}']", has_text=offer).click()


def find_clues(gm, lena, max_):
    expect(gm.locator("#scene")).to_contain_text("2 indices majeurs à trouver")
    # The other clue of Notice costs 2, so she misses it, and keeps the point that she offered.
    look(lena, "notice", "Jusqu’à 1 point")
    reads(lena, CORE)
    look(lena, "criminology", "Jusqu’à 2 points")
    reads(lena, PAID)
    expect(lena.locator("#pool-criminology + span")).to_contain_text("1/2")
    expect(lena.locator("#pool-notice + span")).to_contain_text("2/2")
    reads(max_, PAID)
    look(max_, "tradecraft", "Chercher sans dépenser")
    reads(max_, RESTRICTED)
    expect(gm.locator("#scene")).to_contain_text("Il ne reste aucun indice majeur")


def whisper(player):
    at_rest(player)
    player.get_by_label("Chuchoter", exact=True).check()
    player.get_by_label("Message").fill(WHISPER)
    tap(player, "Envoyer")
    reads(player, WHISPER)


def show_handout(gm, player):
    follow(gm, "Montrer")
    gm.get_by_label("Titre que verront les joueurs").fill(HANDOUT)
    gm.locator(".recipients").get_by_label("Léna").check()
    follow(gm, "Montrer")
    expect(player.locator("#shown").get_by_alt_text(HANDOUT)).to_have_js_property("naturalWidth", 256)
    with player.expect_response(lambda reply: reply.url.endswith("/unseen") and reply.status == 204):
        tap(player.locator("#shown"), "Fermer")


def restart(server, *pages):
    server.stop()
    for page in pages:
        expect(page.locator("#offline")).to_be_visible()
    server.start()
    for page in pages:
        expect(page.locator("#offline")).to_be_hidden()


def pin_and_tie(lena, max_):
    open_part(lena, "Tableau")
    open_part(max_, "Tableau")
    follow(max_, "Épingler")
    for clue in (CORE, PAID, RESTRICTED):
        tap(max_.locator("#pinnable"), clue)
        expect(max_.locator("#pinnable .is-pinned", has_text=clue)).to_be_visible()
    follow(max_, "Voir le tableau")
    for clue in (CORE, PAID):
        max_.locator(".pinned", has_text=clue).locator(".pin").click()
    expect(lena.locator("#board-list")).to_contain_text(f"Fil vers {PAID}")
    expect(max_.locator("#board")).to_contain_text(RESTRICTED)
    expect(lena.locator("#board")).not_to_contain_text(RESTRICTED)


def search(page, words):
    follow(page, "Rechercher")
    page.get_by_label("Mots à chercher").fill(words)
    follow(page, "Rechercher", page.get_by_role("search"))
    return expect(page.locator("main"))


def end_evening(gm):
    to_table(gm)
    follow(gm, "Titrer ou terminer")
    gm.get_by_label("Titre").fill("Le casier 12")
    follow(gm, "Terminer la séance")
    follow(gm, "Reformuler", gm.locator(".recap-items > li", has_text=CORE))
    gm.get_by_label("Vos mots").fill("La piste mène à **Trieste**.")
    follow(gm, "Enregistrer")


def read_recap(player):
    to_table(player)
    follow(player, "Précédemment")
    expect(player.locator("h1")).to_have_text(re.compile(r"Séance 2\s: Le casier 12"))
    text = player.locator(".recap").text_content()
    return {
        each for each in (SCENE, "mène à Trieste", CORE, PAID, MISSED, RESTRICTED, HANDOUT, WHISPER) if each in text
    }


def test_an_investigation_from_the_prepared_scene_to_the_recap_across_a_restart(server, visitors, shot):
    def look_over(page, name):
        assert fits(page)
        shot(page, f"investigation-{name}")

    server.start("--demo")
    gm, lena, max_ = visitors.owner(), visitors.player(server.seat("Léna")), visitors.player(server.seat("Max"))
    follow(gm, "GUMSHOE")
    unfold(gm, "Mener le combat").locator("[id^=end_fight]").click()
    expect(gm.locator("#stage-title")).to_have_text("Hors combat")

    prepare(gm)
    open_scene(gm, lena, max_)
    find_clues(gm, lena, max_)
    whisper(max_)
    show_handout(gm, lena)
    # Her journal has caught up with an entry that came after all those that she must not read.
    reads(lena, HANDOUT)
    expect(lena.locator("main")).not_to_contain_text(re.compile(f"{MISSED}|{RESTRICTED}|{WHISPER}"))
    look_over(gm, "scene")

    restart(server, gm, lena, max_)
    open_part(lena, "Dossier d’enquête")
    expect(lena.locator("#case-file section", has_text=SCENE).locator("h3")).to_have_text([CORE, PAID])
    look_over(lena, "case-file")
    pin_and_tie(lena, max_)
    look_over(max_, "board")
    search(max_, "CRAIE").to_contain_text(re.compile(f"(?=.*{WHISPER})(?=.*{RESTRICTED})", re.DOTALL))
    search(lena, "CRAIE").to_contain_text("Aucun résultat")
    look_over(max_, "search")

    end_evening(gm)
    look_over(gm, "draft")
    tap(gm, "Publier le résumé")
    expect(gm.locator("#evening")).to_contain_text("Résumé publié")
    assert read_recap(lena) == {SCENE, "mène à Trieste", PAID, HANDOUT}
    assert read_recap(max_) == {SCENE, "mène à Trieste", PAID, RESTRICTED}
    look_over(max_, "recap")
