"""The house rows that come with a hidden NPC. Only one of two twin campaigns is given it."""

import re

import pytest

from tests.web.people import text_of
from tests.web.story.test_bundles import Empty, upload, use

FANGS, KEY = "Crocs du vampire", "crocs_du_vampire"
FIGURES = {
    "cyber": {"category": "melee", "damage": "1d8"},
    "epsilon": {"skill": "melee", "damage": "2d6", "natural": True},
    "gumshoe": {"family": "melee", "damage": 1},
}


def keep_a_vampire(system):
    old = Empty(system)
    old.set_weapon(FANGS, **FIGURES[system])
    old.gm.post("library/keep/npcs", npc=old.add("Comte", npc=True, gear=[KEY]))


def seated(system):
    table = Empty(system)
    ada = table.add("Ada")
    table.add("Garde", npc=True)
    return table, table.add_player("Ada", ada), ada


def all_read(table, player, ada):
    attack = {"actor": ada, "target": table.id("Garde")}
    pages = [player.get(path) for path in ("", "house", "journal", "do/attack", "print/blank")]
    pages += [player.api(path) for path in ("actions", "journal", "entities/character")]
    asked = [player.api("actions/attack", {"fields": attack | {"weapon": key}}) for key in (KEY, KEY[:-1])]
    assert [each.status_code for each in pages] == [200] * 8
    assert "rocs" not in "".join(each.content.decode() for each in pages)
    return [(each.status_code, each.json()) for each in asked], player.text("house"), len(player.text("journal"))


@pytest.mark.parametrize("system", FIGURES)
def test_a_player_cannot_tell_that_a_hidden_npc_has_brought_a_weapon(db, system):
    keep_a_vampire(system)
    given, spared = seated(system), seated(system)
    use(given[0], "Comte")
    given[0].gm.act("undo")
    given[0].gm.act("redo")
    given[0].gm.act("set_row", table="weapons", key=KEY, values={"name": "Crocs du comte"})
    assert "Crocs du comte" in given[0].gm.text("house")
    assert all_read(*given) == all_read(*spared)


def test_a_secret_row_is_read_by_its_holder_and_by_all_once_published(db):
    keep_a_vampire("cyber")
    table, player, ada = seated("cyber")
    other = table.add_player("Bob", table.add("Bob"))
    use(table, "Comte")
    table.gm.act("edit", target=ada, values={"gear": [KEY]})
    table.gm.act("set_row", table="weapons", key=KEY, values={"damage": "3d4"})
    assert "3d4" in player.text("journal")
    assert FANGS in player.text("house")
    assert not re.search(f"{FANGS}|3d4", other.text("house"))
    assert "3d4" not in other.text("journal")
    assert 'name="secret"' in table.gm.get("house/rows/weapons", key=KEY).content.decode()

    table.gm.act("set_row", table="weapons", key=KEY, values={"secret": False})
    assert FANGS in other.text("house")
    assert f"Added to the house rules: {FANGS}" in other.text("journal")
    table.gm.act("set_row", table="weapons", key=KEY, values={"secret": True})
    assert FANGS not in other.text("house")


def test_a_secret_weapon_in_a_foes_hand_can_be_knocked_away_and_picked_up(db):
    keep_a_vampire("cyber")
    table, player, ada = seated("cyber")
    use(table, "Comte")
    count = table.id("Comte")
    table.gm.act("edit", target=count, values={"hidden": False})
    table.gm.act("edit", target=ada, values={"gear": ["knife"], "traits": ["improved_disarm"]})
    table.gm.act("disarm", [20, 1], actor=ada, target=count, bonus=20)
    assert FANGS not in player.text("house")
    player.act("pick_up", actor=ada, weapon=KEY)
    assert FANGS in player.text("house")


def test_making_a_character_tells_nothing_of_secret_rows_even_from_a_file_that_has_their_name(db):
    old = Empty("gumshoe")
    old.set_weapon(FANGS, family="melee", damage=2)
    file = old.gm.get(f"sheets/{old.add('Léna', gear=[KEY])}/file").content

    def pages(*, secrets):
        table = Empty("gumshoe")
        if secrets:
            table.set_weapon(FANGS, family="melee", damage=1, secret=True)
            hypnosis = {"name": "Hypnose", "category": "interpersonal", "free": 1, "secret": True}
            table.gm.act("set_row", table="abilities", values=hypnosis)
        player = table.add_player("Bob")
        start = upload(player, file).url
        (draft,) = table.entities("character_draft")
        paths = start, f"creation/{draft.id}", f"creation/{draft.id}/investigative", "print/blank"
        read = [player.client.get(player.address(path), follow=True) for path in paths]
        assert [each.status_code for each in read] == [200] * 4
        return [*map(text_of, read)]

    assert pages(secrets=True) == pages(secrets=False)
