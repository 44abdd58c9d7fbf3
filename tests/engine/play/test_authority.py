import pytest

from paravent.engine.model.seats import ANONYMOUS, GAME_MASTER, GM_ONLY, PUBLIC, only
from paravent.text.message import message
from tests.engine.toy import keys, player


@pytest.mark.parametrize(("do", "fields"), [("undo", {}), ("wait", {"days": 1}), ("set_house", {"values": {}})])
def test_some_actions_are_the_gms(table, do, fields):
    assert table.refusal(do, seat=player(table.ann), **fields).key == "engine.gm-only"


def test_a_player_acts_for_their_own_characters_and_the_gm_for_all(table):
    assert table.refusal("gain", seat=player(table.bob), actor=table.ann, dice=[1]).key == "engine.not-yours"
    table.do("gain", seat=player(table.ann), actor=table.ann, dice=[1])
    table.do("gain", actor=table.ann, dice=[2])
    assert table.points(table.ann) == 13


def test_some_fields_are_the_gms(table):
    refusal = table.refusal("gain", seat=player(table.ann), actor=table.ann, extra=5, dice=[1])
    assert refusal.values["cause"] == message("engine.gm-only")
    table.do("gain", actor=table.ann, extra=5, dice=[1])
    assert table.points(table.ann) == 16


def test_some_fields_are_nobodys(table):
    assert table.refusal("gain", actor=table.ann, favour=5, dice=[1]).key.startswith("input.unknown")
    assert table.refusal("edit", target=table.ann, values={"id": table.bob}).key.startswith("input.unknown")


def test_a_player_edits_only_what_the_sheet_allows(table):
    refusal = table.refusal("edit", seat=player(table.ann), target=table.ann, values={"points": 99})
    assert refusal.key == "sheet.not-editable"


@pytest.mark.parametrize(
    ("do", "field", "others"), [("peek", "target", {}), ("gain", "actor", {}), ("edit", "target", {"values": {"x": 1}})]
)
def test_a_hidden_character_is_one_that_does_not_exist(table, do, field, others):
    shade = table.create("Shade", hidden=True)
    hidden, absent = (table.refusal(do, seat=player(table.ann), **{field: id}, **others) for id in (shade, "0" * 24))
    assert hidden == absent


def test_a_hidden_characters_prompt_is_one_that_does_not_exist(table):
    asked = table.do("auction", bidders=[table.create("Shade", hidden=True)])
    assert keys(asked, ANONYMOUS) == []
    hidden, absent = (table.refusal("answer", seat=player(table.ann), prompt=id) for id in (*table.prompts(), "0"))
    assert hidden == absent


def test_an_id_of_another_kind_names_nothing(table):
    table.do("wait", days=1)
    assert table.refusal("peek", target="clock").values["cause"] == message("engine.not-found")


def test_naming_someone_hidden_narrows_an_audience_and_never_widens_it(table):
    shade = table.ledger.get(table.create("Shade", hidden=True))
    seats = {"gm": GAME_MASTER, "own": player(shade.id), "ann": player(table.ann)}

    def readers(audience):
        line = table.game.line(audience, "toy.peeks", who=[table.ledger.get(table.ann), shade])
        return [name for name, seat in seats.items() if line.read_by(seat)]

    assert readers(PUBLIC) == ["gm", "own"]
    assert readers(only(table.ann)) == readers(GM_ONLY) == ["gm"]
    assert readers((shade.id,)) == ["own"]
    assert readers(()) == []
