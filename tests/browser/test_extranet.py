"""A LARP weekend, on phones."""

import re

from playwright.sync_api import expect

from tests.browser.forked import Snapshot
from tests.browser.table import DESKTOP, PHONE, fits, tap

CLAIM_SECONDS = 120
ROSTER = """Saison 2;;;;;
Personnage;Mégacorporation;Faction;Crédits;Influence;Compétences
Nyx;Kestrel;Ligue;200;5;Piratage simple, Cryptographie
Zoé;Kestrel;Ligue;100;2;Piratage opaque, Chasseur de primes
Orso;Helios;Union;1 200;4;Géologie
Rex;Helios;Union;0;1;Chasseur de primes
"""


def tab(page, name):
    tap(page.locator(".tabs"), name)


def service(page, name):
    tab(page, "Accueil")
    tap(page.locator(".tiles"), name)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def told(page, words):
    expect(page.locator("#notice")).to_contain_text(words)
    assert fits(page)


def staff_does(staff, action):
    tab(staff, "Console")
    tap(staff, action)
    press(staff, action)


def pay(page, to, amount):
    tab(page, "Banque")
    page.get_by_label("À", exact=True).select_option(label=to)
    page.get_by_label("Montant").fill(str(amount))
    press(page, "Payer")


def write(page, to, subject):
    tab(page, "Courriels")
    tap(page, "Écrire")
    page.get_by_role("group", name="À", exact=True).get_by_label(to).check()
    page.get_by_label("Sujet").fill(subject)
    page.get_by_label("Message").fill(f"Le secret de {subject}")
    press(page, "Envoyer")
    expect(page.get_by_role("link", name=subject)).to_be_visible()


def printed(staff, page, name):
    tab(staff, "Console")
    tap(staff, page)
    staff.locator(".slip").first.wait_for()
    staff.wait_for_load_state()
    return staff.locator(".slip", has_text=name).locator(".code").all_inner_texts()


def meet(page, code):
    tab(page, "Contacts")
    page.get_by_label("Code").fill(code.lower())
    press(page, "Ajouter un contact")
    told(page, "nouveau contact")


def new_sheet(staff, path, name, **fields):
    tab(staff, "Fiches")
    staff.locator(f"a[href$='{path}']").click()
    staff.get_by_label("Nom", exact=True).fill(name)
    for field, value in fields.items():
        staff.locator(f"[name={field}]").fill(value)
    press(staff, "Enregistrer")


_prepared = []


def prepare(server, visitors, tmp_path):
    """Starts the server, and gives the pages of staff and four players. Only the first call goes through the forms."""
    if _prepared:
        snapshot, people = _prepared
        snapshot.copy_to(server)
        server.start()
        return [visitors.returning(*person) for person in people]
    pages = from_the_roster(server.start(), visitors, tmp_path)
    cookies = [{each["name"]: each["value"] for each in page.context.cookies()} for page in pages]
    paths = [page.url.removeprefix(server.url) for page in pages]
    _prepared[:] = Snapshot(server), list(zip(cookies, paths, strict=True))
    return pages


def from_the_roster(server, visitors, tmp_path):
    staff = visitors.owner(PHONE)
    tap(staff, "Nouvelle campagne")
    staff.get_by_label("Nom de la campagne").fill("Station")
    staff.get_by_label("Jeu").select_option("extranet")
    press(staff, "Enregistrer")
    tap(staff, "Importez vos personnages")
    (tmp_path / "saison.csv").write_text(ROSTER, encoding="cp1252")
    staff.locator("[type=file]").set_input_files(tmp_path / "saison.csv")
    staff.locator("form:has([type=file]) button").click()
    staff.locator("[name=confirm]").click()
    expect(staff.locator("[name=confirm]")).to_have_count(0)
    tab(staff, "Console")
    expect(staff.locator(".steps .done")).to_have_count(1)
    new_sheet(staff, "character?npc=1", "Corbeau")
    new_sheet(staff, "sector", "Serres", defence="6")
    staff.locator(".menu summary").click()
    tap(staff.locator(".menu"), "Réglages")
    tap(staff, "Modifier")
    staff.get_by_text("Plus d’options").click()
    # Long enough for both claims on a slow machine, and no hack or recall is left to luck.
    for setting, value in {"claim_seconds": CLAIM_SECONDS, "simple_risk": 0}.items():
        staff.locator(f"[name={setting}]").fill(str(value))
    press(staff, "Enregistrer")

    def log_in(name):
        page = visitors.page()
        page.goto(server.url)
        page.get_by_label("Rejoindre avec un code").fill(printed(staff, "Cartes d’accès", name)[0])
        press(page, "Rejoindre")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        return page

    return staff, *map(log_in, ("Nyx", "Zoé", "Orso", "Rex"))


def test_a_weekend_from_the_roster_to_the_published_downtime(server, visitors, tmp_path):
    staff, nyx, zoe, orso, rex = prepare(server, visitors, tmp_path)
    staff_does(staff, "Ouvrir un événement")
    for name in ("Orso", "Zoé"):
        meet(nyx, printed(staff, "Badges", name)[0])

    # Four points, from real payments and mail. Money and mail come without a reload.
    pay(nyx, "Orso", 50)
    expect(orso.locator(".balance")).to_contain_text(re.compile(r"1\s250"))
    pay(orso, "Nyx", 70)
    write(nyx, "Orso", "Minerai")
    expect(orso.locator(".tabs .count")).to_have_text("1")
    tab(orso, "Courriels")
    tap(orso, "Minerai")
    expect(orso.locator(".tabs .count")).to_have_count(0)
    write(orso, "Nyx", "Tarifs")
    tap(nyx, "Tarifs")
    nyx.get_by_label("Message").fill("Trop cher.")
    press(nyx, "Répondre")
    told(nyx, "Nyx écrit")

    service(nyx, "Piratage")
    tap(nyx, "Orso")
    nyx.get_by_role("radio", name="Courriels").check()
    expect(nyx.locator("output")).to_contain_text(re.compile(r"Courriels volés\s*4"))
    press(nyx, "Pirater")
    nyx.get_by_role("checkbox", name="Tarifs Orso").check()
    press(nyx, "Prendre ces courriels")
    told(nyx, "copie 1 courriel")
    nyx.get_by_role("link", name="Transmettre").click()
    nyx.get_by_label("À", exact=True).select_option(label="Zoé")
    press(nyx, "Transmettre")
    service(zoe, "Piratage")
    expect(zoe.get_by_role("main")).to_contain_text(re.compile(r"Vulnérabilités détenues\s*Orso"))
    tab(nyx, "Courriels")
    tap(nyx, "copié chez Orso")
    expect(nyx.get_by_role("main")).to_contain_text("Le secret de Tarifs")

    service(orso, "Excavateurs")
    orso.get_by_label("Minerai").select_option(label="Fer")
    press(orso, "Lancer un excavateur")
    scan = printed(staff, "Cartes d’accès", "Corbeau")[0]
    tab(staff, "Console")
    press(staff, "Confirmer le départ")
    tap(staff, "Émettre une prime")
    staff.get_by_label("Cible").select_option(label="Corbeau")
    staff.get_by_label("Récompense").fill("501")
    staff.get_by_label("Motif").fill("Contrebande")
    press(staff, "Émettre une prime")
    for hunter in (rex, zoe):
        service(hunter, "Primes")
        hunter.get_by_label("Code").fill(scan)
    for hunter in (rex, zoe):
        press(hunter, "Réclamer la prime")
        told(hunter, "Scan accepté")
        tab(hunter, "Accueil")
        hunter.wait_for_load_state()

    # The generator fails before the claims close, with the excavator out. The odd credit goes to the first hunter.
    outages = [expect(page.locator("#offline")) for page in (staff, nyx, zoe, orso, rex)]
    server.stop()
    for outage in outages:
        outage.to_be_visible()
    server.ahead += CLAIM_SECONDS - 5
    server.start()
    for outage in outages:
        outage.to_be_hidden()
    expect(rex.locator(".balance b")).to_have_text("251")
    expect(zoe.locator(".balance b")).to_have_text("350")
    press(orso, "Rapatrier")
    press(staff, "Confirmer le retour")
    expect(orso.get_by_role("main")).to_contain_text("Aucun excavateur")

    staff_does(staff, "Clore l’événement")
    staff_does(staff, "Ouvrir un downtime")
    for member, influence in ((nyx, "4"), (zoe, "2")):
        service(member, "Downtime")
        member.locator("summary", has_text="Conquérir").click()
        member.locator("#conquer-influence").fill(influence)
        press(member, "Déposer cet ordre")
        told(member, "dépose un ordre")
    staff_does(staff, "Clore les ordres")
    expect(staff.get_by_role("main")).to_contain_text("libre → Kestrel")
    tap(staff, "Publier les résultats")
    press(staff, "Publier les résultats")
    expect(nyx.get_by_role("main")).to_contain_text("Conquête Serres, 4 d’Influence — réussite.")
    service(rex, "Secteurs")
    expect(rex.get_by_role("main")).to_contain_text("Kestrel")


def test_open_forms_learn_of_contacts_and_prices_and_keep_what_was_typed(server, visitors, tmp_path):
    staff, nyx, zoe, orso, rex = prepare(server, visitors, tmp_path)
    staff_does(staff, "Ouvrir un événement")
    tab(orso, "Banque")
    expect(orso.get_by_role("main")).to_contain_text("Vous ne connaissez encore personne")
    code = printed(staff, "Badges", "Orso")[0]
    for other in (nyx, zoe, rex):
        meet(other, code)
    pay(zoe, "Orso", 1)
    orso.get_by_label("À", exact=True).select_option(label="Zoé")
    orso.get_by_label("Montant").fill("12")
    pay(nyx, "Orso", 1)
    expect(orso.locator("#transfer-to option")).to_have_text(["Choisir…", "Nyx", "Zoé"])
    press(orso, "Payer")
    told(orso, re.compile(r"paie 12 crédits.*Zoé"))

    tab(orso, "Courriels")
    tap(orso, "Écrire")
    orso.get_by_label("Sujet").fill("Tarifs")
    write(rex, "Orso", "Salut")
    expect(orso.get_by_role("group", name="À", exact=True).get_by_label("Rex")).to_be_visible()
    expect(orso.get_by_label("Sujet")).to_have_value("Tarifs")

    service(orso, "Excavateurs")
    staff.locator(".menu summary").click()
    tap(staff.locator(".menu"), "Réglages")
    tap(staff, "Modifier")
    staff.locator("[name=excavator_cost]").fill("75")
    press(staff, "Enregistrer")
    expect(orso.get_by_role("main")).to_contain_text("Il en coûte 75 crédits")


def test_a_phone_without_wifi_says_so_and_stays_on_its_page(server, visitors):
    nyx = visitors.player(server.start("--demo").seat("Nyx"))
    tab(nyx, "Banque")
    nyx.get_by_label("Montant").fill("30")
    nyx.wait_for_load_state()
    nyx.context.set_offline(True)
    expect(nyx.locator("#offline")).to_be_visible()
    tab(nyx, "Courriels")
    expect(nyx.get_by_label("Montant")).to_have_value("30")
    nyx.context.set_offline(False)
    tab(nyx, "Courriels")
    expect(nyx.get_by_role("heading", level=1)).to_have_text("Courriels")


def test_staff_refund_a_theft_with_the_hackers_name_out_of_sight(server, visitors, shot):
    server.start("--demo")
    staff = visitors.owner(PHONE)
    hacker = expect(staff.get_by_text("Givre").filter(visible=True))
    tap(staff, "Extranet")
    tab(staff, "Comptes")
    tap(staff, "Halo → nom")
    shot(staff, "theft")
    press(staff, "Rembourser")
    expect(staff.get_by_role("main")).to_contain_text("a remboursé")
    shot(staff, "theft-refunded")
    hacker.to_have_count(0)
    tab(staff, "Console")
    entry = staff.locator("#live-below > details").first
    expect(entry.get_by_text("Givre")).to_be_hidden()
    entry.locator("summary").click()
    expect(entry.get_by_text("Givre")).to_be_visible()
    staff.set_viewport_size(DESKTOP)
    shot(staff, "console")
