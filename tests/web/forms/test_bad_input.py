"""Whatever is sent, the table answers with a cause and never with a 500."""

from random import Random

import pytest

from paravent.dice.notation import parse
from paravent.engine.model.fields import describe
from paravent.store import throttle
from paravent.system import system_ids
from tests.web.people import Table

HOSTILE = "<img src=x onerror=alert(1)>\"'[url=x]{{ 7 }}"
WORDS = ["", " ", "0", "1", "-1", "on", "1.5", "9" * 30, "9" * 5000, "\0", "é" * 70, "%s{x}", "[]", '{"a": 1}', HOSTILE]
DATA = [*WORDS, None, True, 1.5, -1, 10**30, [], {}, [[]], {"a": {"b": 1}}, ["x", 1], "\ud800", {"name": 3}]


@pytest.fixture(params=system_ids())
def any_table(db, request, monkeypatch):
    dice = Random(0)
    monkeypatch.setattr("paravent.dice.faces.SystemRandom", lambda: dice)
    return Table(request.param)


def known_ids(table):
    return [entity.id for kind in table.campaign.system.entities for entity in table.entities(kind)[:4]]


def test_forms_filled_with_anything(any_table):
    table, random, system = any_table, Random(1), any_table.campaign.system
    ids = known_ids(table)
    forms = {f"do/{name}": describe(kind) for name, kind in system.commands.items()}
    forms |= {f"sheets/new/{name}": describe(kind) for name, kind in system.sheets.items()}
    forms |= {f"house/rows/{name}": describe(kind) for name, kind in system.house.tables().items()}
    forms |= {"house/settings": [*system.house.settings(), "as_shown"], "dice": ["digest", "held", "faces", "how"]}
    forms |= {"epsilon/attack": ["actor", "target", "weapon", "scope"], "seats/new": ["name", "characters"]}
    forms |= {"/new": ["name", "system", "time_zone"], "/join": ["code"], "/prefer": ["language", "next"]}
    statuses = set()
    for path, names in forms.items():
        throttle.reset()
        for _ in range(4):
            fields = {name: random.choice(random.choice([WORDS, ids])) for name in names if random.random() < 0.7}
            before = table.entries
            response = random.choice([table.gm.post, table.gm.tap])(path, **fields)
            statuses |= {
                response.status_code,
                table.gm.get(path, **fields, **random.choice([{}, {"odds": 1}])).status_code,
            }
            assert response.status_code < 400 or table.entries == before
    assert {200, 302, 422} <= statuses <= {200, 302, 403, 404, 405, 422}


def test_pages_asked_for_anything(any_table):
    names = ["before", "done", "q", "key", "fight", "actor", "target", "moment", "chosen_for", "scope", "zone"]
    for word in WORDS:
        for path in ["", "journal", "rules", "house/rows/weapons"]:
            assert any_table.gm.get(path, **dict.fromkeys(names, word)).status_code in (200, 404)


def test_the_api_given_anything(any_table):
    table, random = any_table, Random(2)
    ids = known_ids(table)
    for name, kind in table.campaign.system.commands.items():
        throttle.reset()
        for _ in range(8):
            fields = {
                field: random.choice(random.choice([DATA, ids])) for field in describe(kind) if random.random() < 0.7
            }
            response = table.gm.api(f"{random.choice(['actions', 'odds'])}/{name}", {"fields": fields})
            assert response.status_code == 200 or (response.status_code == 422 and response.json()["error"])
    for body in ["", "{", "[]", '{"fields": 3}', '{"dice": ["a"]}', '{"feilds": {}}', b"\xff", "[" * 100_000]:
        response = table.gm.api("actions/roll", body)
        assert response.status_code in (400, 422)
        assert response.json()["error"]
    assert "clone" in table.gm.api("actions/clon", {"fields": {}}).json()["error"]
    assert set(table.gm.api("actions").json()) == set(table.campaign.system.commands)
    assert "/api/campaigns/{campaign}/journal" in table.gm.get("/api/openapi.json").json()["paths"]


def test_users_text_stays_text_on_every_page(table):
    gm = table.gm
    gm.act("set_row", table="weapons", key=HOSTILE, values={"name": HOSTILE, "skill": HOSTILE, "damage": "1d6"})
    values = {
        "name": HOSTILE,
        "side": HOSTILE,
        "notes": HOSTILE,
        "skills": {HOSTILE: 1},
        "gear": [HOSTILE],
        "reaction": 9,
    }
    gm.act("edit", target=table.id("Ada"), values=values)
    ada = table.id(HOSTILE)
    gm.post(f"seats/{table.seat('Ada').id}", name=HOSTILE, characters=[ada])
    gm.post("settings", name=HOSTILE, time_zone="UTC")
    gm.act("end_fight")
    gm.act("start_fight", name=HOSTILE, ambush=[ada], fighters=[ada, table.id("Vigile")])
    gm.act("demand_roll", actor=ada, skill=HOSTILE, reason=HOSTILE)
    entry = table.player(HOSTILE).act("roll", formula=f"1d6 # {HOSTILE}", message=HOSTILE)["id"]
    paths = [
        "",
        "journal",
        "sheets",
        f"sheets/{ada}",
        f"sheets/{ada}/edit",
        "house",
        "seats",
        "do/check",
        f"/p/{entry}",
        "/",
    ]
    for path in [*paths, f"/join/{table.seat(HOSTILE).code}"]:
        page = gm.get(path, chosen_for=ada, target=table.id("Vigile")).content.decode()
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


@pytest.mark.parametrize("formula", ["d1cs>-", "2d6ro<-", "2d6rr=-d4", "4d6!>-"])
def test_a_comparison_cut_after_its_minus_is_refused(table, formula):
    assert table.gm.api("actions/roll", {"fields": {"formula": formula}}).json()["key"].startswith("notation.")


def test_formulas_that_list_thousands_of_faces_do_not_pile_up_in_memory(table):
    for target in range(5):
        table.player("Ada").act("roll", formula=f"d10000cs>{target}")
    assert parse.cache_info().currsize == 1
