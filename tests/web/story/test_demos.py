"""The story that each demo comes with."""

import pytest

from tests.web.people import Table


@pytest.mark.parametrize(
    ("game", "player", "handout", "note", "passage"),
    [
        ("epsilon", "Ada", "Le message de Mirabelle", "Mirabelle", "son frère"),
        ("cyber", "Ines", "L’offre du Notaire", "Le Notaire", "Maud Esteban"),
        ("gumshoe", "Léna", "Le bon de livraison", "Noé Kerbrat", "Il est vivant"),
        ("extranet", "Rex", "Manifeste de l’Albatros", "Manifeste de l’Albatros", "onze tonnes"),
    ],
)
def test_a_handout_waits_in_the_folder_and_a_note_keeps_its_passage(db, game, player, handout, note, passage):
    table = Table(game)
    assert handout in table.player(player).text("handouts")
    assert table.player(player).post("handouts/unseen").status_code == 204
    page = next(f"notes/{each.id}" for each in table.entities("note") if each.title == note)
    read = [person.text(page) for person in (table.gm, table.player(player))]
    assert [(note in text, passage in text) for text in read] == [(True, True), (True, False)]


def test_the_spies_can_find_every_clue_of_their_mystery(db):
    table = Table("gumshoe")
    gm, lena = table.gm, table.player("Léna")
    recaps = [table.player(name).text("evenings/1") for name in ("Léna", "Max")]
    assert [("gamelle" in text, "Lisbonne" in text) for text in recaps] == [(True, False), (True, True)]

    def play(scene, *looks):
        gm.act("open_scene", scene=table.id(scene, "scene"))
        for name, ability, points in looks:
            table.player(name).act("investigate", actor=table.id(name), ability=ability, up_to=points)

    gm.act("end_fight")
    play("Le bureau du quai", ("Léna", "notice", 0), ("Léna", "streetwise", 1), ("Max", "military_tactics", 1))
    gm.act("wait", hours=1)
    play("La chambre de Noé", ("Léna", "criminology", 1))
    assert "Sarmento" not in lena.text("sheets") + lena.text("gumshoe/case-file")
    play("L’ancienne glacière", ("Max", "tradecraft", 0), ("Max", "urban_survival", 2), ("Léna", "criminology", 1))
    assert "Sarmento" in lena.text("sheets")
    assert len(table.entities("finding")) == len(table.entities("clue")) == 10
