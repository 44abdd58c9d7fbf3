"""The screens of scenes and space fights: what they offer, where they lead, and what they keep secret."""

import html
import re

import pytest

from tests.web.people import Table, hidden_field, text_of

MARKUP = '<img src=x onerror="alert(1)">'


class Mission(Table):
    """The demo, where the Faucon is up against the Vautour."""

    def __init__(self):
        super().__init__("extranet")
        self.scene, self.fight = self.entities("scene")[-1].id, self.entities("fight")[-1].id
        self.scene_page, self.fight_page = f"extranet/scene/{self.scene}", f"extranet/fight/{self.fight}"
        self.projector = f"{self.fight_page}/projector"

    def ship(self, name):
        return self.id(name, "ship")

    def on_phone(self, name, page):
        return self.player(name).get(page.replace("extranet/", f"extranet/of/{self.id(name)}/"))

    def edit(self, ship, **values):
        self.gm.act("edit", target=self.ship(ship), values=values)

    def card(self, ship):
        cards = self.gm.get(self.fight_page).content.decode().split('<article class="card ship')[1:]
        texts = (" ".join(re.sub(r"^[^>]*>|<[^>]*>", " ", card.split("</article>")[0]).split()) for card in cards)
        return next(text for text in texts if text.startswith(ship))


@pytest.fixture
def larp(copied_demo):
    return Mission()


def offered(response):
    return set(re.findall(r"/do/(\w+)", response.content.decode()))


def link(response, part):
    return html.unescape(re.search(rf'href="([^"]*{part}[^"]*)"', response.content.decode())[1])


def test_every_mission_command_is_offered_somewhere(larp):
    gm, faucon = larp.gm, larp.ship("Faucon")
    gm.act("raise_danger", scene=larp.scene, name="Mines")
    pages = [gm.get(page) for page in ("extranet/missions", larp.scene_page, larp.fight_page)]
    pages += [gm.get(larp.fight_page, placing="on"), gm.get(larp.fight_page, turn_of=f"{faucon}-1", distance=30)]
    pages += [larp.on_phone("Rex", page) for page in (larp.scene_page, larp.fight_page)]
    modules = re.compile(r"\.extranet\.(space|scenes|dangers|outcomes|declared_skills_and_gear)\b")
    commands = {do for do, kind in larp.campaign.system.commands.items() if modules.search(kind.__module__)}
    assert {"open_scene", "declare", "move_ship"} < commands
    assert commands - set().union(*map(offered, pages)) == {"fire"}  # a scenario's shorthand for a crew action


def test_an_outsider_finds_no_scene_fight_or_projector(larp):
    for name, status in (("Rex", 200), ("Dune", 404)):
        pages = [larp.on_phone(name, larp.scene_page), larp.on_phone(name, larp.fight_page)]
        assert [page.status_code for page in (*pages, larp.player(name).get(larp.projector))] == [status] * 3
    assert "Vautour" not in text_of(larp.on_phone("Dune", "extranet/missions"))
    for page in (larp.scene_page, larp.fight_page, larp.projector):
        assert larp.stranger().get(page).status_code in (302, 403, 404)
    for page in (larp.scene_page, larp.fight_page):
        assert larp.player("Rex").get(page).status_code == 403


def test_the_projector_shows_no_private_line(larp):
    larp.edit("Vautour", gm_notes="Transporte un otage")
    larp.player("Nyx").act("declare", actor=larp.id("Nyx"), programs=["siphon"])
    larp.gm.act("reward", scene=larp.scene, targets=[larp.id("Rex")], credits=777)
    larp.gm.act("fire", dice=[7], actor=larp.id("Rex"), target=larp.ship("Vautour"))
    assert all(secret in larp.gm.text("journal") for secret in ("Siphon", "777"))
    for viewer in (larp.gm, larp.player("Nyx"), larp.player("Rex")):
        shown = viewer.text(larp.projector)
        assert "Rex (Faucon)" in shown
        assert not re.search("Siphon|777|otage", shown)


def test_what_people_type_stays_text(larp):
    gm = larp.gm
    larp.edit("Vautour", name=MARKUP, side=MARKUP)
    gm.act("narrate", scene=larp.scene, text=MARKUP)
    gm.act("raise_danger", scene=larp.scene, name=MARKUP)
    larp.player("Rex").act("speak", scene=larp.scene, actor=larp.id("Rex"), text=MARKUP)
    pages = [gm.get(page) for page in ("extranet/missions", larp.scene_page, larp.fight_page, larp.projector)]
    pages += [gm.get(larp.fight_page, turn_of=f"{larp.ship('Faucon')}-1", distance=30)]
    pages += [larp.on_phone("Rex", page) for page in ("extranet/missions", larp.scene_page, larp.fight_page)]
    for page in pages:
        assert MARKUP in text_of(page)
        assert b"<img src=x" not in page.content


def test_a_new_scene_or_fight_opens_at_once(larp, faces):
    gm = larp.gm
    reply = gm.post("do/open_scene", name="Escorte", participants=[larp.id("Rex")], next="/")
    assert f"/extranet/scene/{larp.id('Escorte', 'scene')}?" in reply.url
    gm.act("create", kind="ship", values={"name": "Mouette", "extras": 1})
    faces(3, 8)
    assert gm.post("do/start_fight", name="Duel", next="/").status_code == 422
    ticked = re.findall(r'name="ships" value="([^"]+)"[^>]* checked', gm.get("do/start_fight").content.decode())
    assert len(ticked) == 2  # the only ones that are free
    reply = gm.post("do/start_fight", name="Duel", ships=ticked, next="/")
    assert f"/extranet/fight/{larp.id('Duel', 'fight')}?" in reply.url


def test_an_operation_opens_its_scene_from_the_orders(larp):
    gm = larp.gm
    gm.act("close_event")
    gm.act("open_downtime")
    gm.act("operation", actor=larp.id("Orso"), name="Casse", influence=1)
    form = link(gm.get("extranet/downtime"), "do/open_scene")
    assert hidden_field(gm.get(form), "name") == "Operation Casse"  # with no word of its Influence
    order = re.search(r"order=(\w+)", form)[1]
    assert "Coffre Operation · Orso" in gm.text(gm.post(form, name="Coffre", order=order).url.partition("?")[0])


def test_a_crew_s_fate_can_still_be_decided_once_the_fight_is_over(larp):
    gm = larp.gm
    larp.edit("Faucon", shield=False, hit=["cockpit"])
    gm.act("end_turn", ship=larp.ship("Faucon"))
    gm.act("fire", dice=[7], ship=larp.ship("Vautour"), target=larp.ship("Faucon"))
    gm.act("end_fight")
    form = link(gm.get(larp.fight_page), "answer/crew_fate")
    assert "extranet/missions" in gm.post(form, text="Une capsule les recueille.").url


def test_the_form_of_a_critical_leads_back_to_the_fight(larp):
    gm = larp.gm
    gm.act("fire", dice=[10], actor=larp.id("Rex"), target=larp.ship("Vautour"))
    assert "</svg>critical success</b>" in gm.get("journal").content.decode()
    form = link(gm.get(larp.fight_page), "answer/critical_success")
    assert "Charognard" not in gm.text(form)  # it is not in the fight
    assert larp.fight_page in gm.post(form, text="La coque grince.").url


def test_a_card_shows_every_surface_and_the_actions_that_the_crew_can_take(larp):
    larp.edit("Vautour", hit=["port"])
    assert re.findall("[✓✕]", larp.card("Vautour")) == ["✓", "✕", "✓", "✓"]
    assert "●●○ 2 actions" in larp.card("Vautour")  # of 3, with two extras aboard
    assert "●●● 3 actions left" in larp.card("Faucon")
    larp.gm.act("fire", dice=[2], actor=larp.id("Rex"), target=larp.ship("Vautour"))
    assert "●●○ 2 actions left" in larp.card("Faucon")


def test_a_new_ship_is_not_asked_for_its_damage(larp):
    assert b'name="hit"' not in larp.gm.get("sheets/new/ship").content
    assert b'name="hit"' in larp.gm.get(f"sheets/{larp.ship('Faucon')}/edit").content


def test_what_an_action_spends_by_itself_cannot_be_declared_on_top(larp):
    larp.gm.act("edit", target=larp.id("Rex"), values={"gear": {"missile": 2, "grenade": 1}})
    in_fight, in_scene = (text_of(larp.on_phone("Rex", page)) for page in (larp.fight_page, larp.scene_page))
    in_fight, in_scene = (page.partition("Declare an asset")[2] for page in (in_fight, in_scene))
    assert ["Grenade × 1" in in_fight, "Missile × 2" in in_fight, "Missile × 2" in in_scene] == [True, False, True]


def test_an_ended_fight_does_not_ask_the_questions_of_the_next(larp):
    larp.gm.act("end_fight", fight=larp.fight)
    larp.gm.act("start_fight", ships=[larp.ship("Faucon"), larp.ship("Vautour")])
    pages = (larp.fight_page, f"extranet/fight/{larp.entities('fight')[-1].id}")
    assert [b"/answer/" in larp.gm.get(page).content for page in pages] == [False, True]


def test_an_ended_fight_leads_back_to_its_scene_only_those_who_are_in_it(larp):
    larp.edit("Faucon", passengers=[larp.id("Dune")])
    larp.gm.act("end_fight", fight=larp.fight)
    assert link(larp.on_phone("Rex", larp.fight_page), "/scene/").endswith(larp.scene)
    outsider = larp.on_phone("Dune", larp.fight_page)
    assert "The fight is over" in text_of(outsider)
    assert larp.scene.encode() not in outsider.content


def test_ships_of_one_side_have_one_colour_however_it_is_spelt(larp):
    larp.edit("Charognard", side="Écumeurs")
    larp.edit("Vautour", side="ecumeurs")
    larp.gm.act("join_fight", ships=[larp.ship("Charognard")])
    page = larp.gm.get(larp.fight_page).content.decode()
    assert len(set(re.findall(r'class="card ship held-(\d)', page))) == 2


def test_staff_are_offered_on_a_phone_only_what_its_owner_is(larp):
    larp.edit("Faucon", passengers=[larp.id("Dune")])
    page = larp.fight_page.replace("extranet/", f"extranet/of/{larp.id('Dune')}/")
    assert offered(larp.gm.get(page)) == offered(larp.player("Dune").get(page))
    assert "end_turn" not in offered(larp.gm.get(page))


def test_the_harm_to_a_crew_is_picked_in_one_tap(larp):
    larp.edit("Faucon", shield=False)
    larp.gm.act("end_turn", ship=larp.ship("Faucon"))
    larp.gm.act("fire", dice=[7], ship=larp.ship("Vautour"), target=larp.ship("Faucon"), surface="cockpit")
    replies = re.findall(r'id="reply-[^>]*><b>([^<]*)', larp.gm.get(larp.fight_page).content.decode())
    assert replies == ["1 damage", "Dazed", "Burns", "Unconscious"]


def test_a_change_of_crew_is_told_in_words(larp):
    larp.edit("Faucon", pilot=larp.id("Nyx"), copilot=larp.id("Rex"))
    assert "Rex → Nyx" in larp.gm.text("journal")
    assert "'post'" not in larp.gm.text("journal")


def test_passengers_keep_their_order_whatever_that_of_their_boxes(larp):
    orso, nyx, rex = map(larp.id, ("Orso", "Nyx", "Rex"))
    larp.edit("Faucon", pilot="", copilot="", passengers=[orso, nyx])
    page = f"sheets/{larp.ship('Faucon')}/edit"
    shown = hidden_field(larp.gm.get(page), "as_shown")
    larp.gm.post(page, name="Faucon", extras=0, shield_counter=0, passengers=[rex, nyx, orso], as_shown=shown)
    assert next(each for each in larp.entities("ship") if each.name == "Faucon").passengers == (orso, nyx, rex)
