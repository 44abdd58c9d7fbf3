"""What an action offers, through the API."""

import pytest

JUNK = (None, True, -1, 1.5, 10**30, "", "\0", "x" * 5_000, [], [[]], [None], [{}], {}, {"self": [{"cls": None}]})


@pytest.fixture
def ada(table):
    return table.player("Ada")


def offered(person, do, /, **fields):
    response = person.api(f"offers/{do}", {"fields": fields})
    assert response.status_code in (200, 422), (do, fields)
    return response.json()


def cause(answer):
    return (answer.get("refusal") or answer).get("key")


def test_an_offer_lists_what_remains_and_does_nothing(table, ada):
    before, actor = table.entries, table.id("Ada")
    attack = offered(ada, "attack")
    assert [each["value"] for each in attack["fields"]["actor"]["choices"]] == [actor]
    assert not attack["ready"]
    assert "zone" not in attack["fields"]
    check = offered(ada, "check", actor=actor, skill="melee")
    assert (check["ready"], check["refusal"], check["fields"]["reason"]["choices"]) == (True, None, None)
    assert "skill" not in check["fields"]
    assert table.entries == before


def test_a_choice_that_is_ruled_out_comes_last_with_its_reason(table, ada):
    *_, last = offered(ada, "opposed", actor=table.id("Ada"))["fields"]["target"]["choices"]
    assert (last["value"], cause(last)) == (table.id("Ada"), "epsilon.refused.oneself")


def test_someone_hidden_is_no_different_from_nobody(table, ada):
    before = offered(ada, "opposed", actor=table.id("Ada"))
    table.gm.act("create", kind="character", values={"name": "Ombre", "npc": True, "hidden": True})
    assert offered(ada, "opposed", actor=table.id("Ada")) == before
    for field in ("actor", "target"):
        hidden, missing = (offered(ada, "opposed", **{field: id}) for id in (table.id("Ombre"), "nobody"))
        assert hidden == missing
        assert hidden["refusal"]["field"] == field


def test_nothing_is_offered_for_another_seat(table, ada):
    theirs = offered(ada, "attack", actor=table.id("Bruno"))
    assert cause(theirs) == "engine.not-yours"
    assert theirs["fields"] == offered(ada, "attack")["fields"]
    assert cause(offered(ada, "start_fight")) == "engine.gm-only"
    assert offered(ada, "check", actor=table.id("Ada"), skill="melee", hidden_difficulty=True)["refusal"]
    assert table.stranger().api("offers/attack", {"fields": {}}).status_code == 401


def test_an_answer_is_offered_the_fields_of_its_question(table, ada):
    table.gm.act("opposed", actor=table.id("Bruno"), skill="melee", target=table.id("Ada"), target_skill="melee")
    prompt = next(each.id for each in table.entities("prompt") if each.question.do == "resist")
    assert list(offered(ada, "answer", prompt=prompt)["fields"]) == ["modifier"]
    assert cause(offered(table.player("Bruno"), "answer", prompt=prompt)) == "prompt.not-yours"
    assert cause(offered(ada, "answer", prompt=table.id("Ada"))) == "prompt.closed"
    for reply in ({"total": 0}, {"self": 1}, {"id": 1}, {"modifier": "x"}, {"modifier": [{}]}):
        assert cause(offered(ada, "answer", prompt=prompt, reply=reply))


@pytest.mark.parametrize("key", ["self", "cls", "kind", "viewpoint", "_fields_set", "do", "", "\0"])
def test_an_unknown_key_is_refused(ada, key):
    assert cause(offered(ada, "attack", **{key: 1}))


def test_an_unknown_action_or_a_body_of_another_shape_is_refused(ada):
    assert all(cause(offered(ada, do)).startswith("input.unknown") for do in ("nothing", "strike"))
    assert {ada.api("offers/attack", body).status_code for body in ([1], {"fields": [1]}, {"fields": "x"})} == {400}


def test_no_junk_brings_a_server_error(table):
    for do, field in (("attack", "zone"), ("check", "skill"), ("edit", "values"), ("answer", "reply")):
        for junk in JUNK:
            offered(table.gm, do, **{field: junk})
