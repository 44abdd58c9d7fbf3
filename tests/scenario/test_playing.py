import pytest

from paravent.scenario import playing
from paravent.text.spans import plain
from tests.scenario.files import CAST, DART, SWORD, cause, file, final_state, refusal

HIT = f"{SWORD}, dice = [4, 5, 2, 3, 3]"
HELD = f"{SWORD}, hold = true, dice = [4, 5]"
ANSWER = 'do = "answer", actor = "Bruno"'


@pytest.mark.parametrize(
    ("step", "nearest"),
    [
        (f"{SWORD}, scop = 1", "scope"),
        (f"{SWORD}, dices = [1]", "dice"),
        (f"{SWORD}, refuse = true", "refused"),
        (f"{SWORD}, scop = 1, refused = true", "scope"),
        (SWORD.replace("weapon", "wepon"), "weapon"),
        (SWORD.replace("attack", "atack"), "attack"),
        (SWORD.replace("sword", "swrod"), "sword"),
        (SWORD.replace("Bruno", "Brunno") + ", refused = true", "Bruno"),
        (f'{SWORD}, rules = ["epsilon.atack"]', "epsilon.attack"),
        (f'{SWORD}, expect = {{ "Bruno.hpp" = 1 }}', "hp"),
        (f'{SWORD}, expect = {{ "Brun.hp" = 1 }}', "Bruno"),
        (f"{SWORD}, spends = {{ Brun = 1 }}", "Bruno"),
        (f"{ANSWER}, doge = true, refused = true", "dodge"),
        ('do = "edit", target = "Ada", values = { armor = 1 }', "armour"),
    ],
)
def test_an_unknown_word_names_the_step_and_the_nearest(step, nearest):
    words = plain(refusal(final_state, file(HELD, step)), "en")
    assert words.startswith("Step 2 (")
    assert f"Did you mean “{nearest}”?" in words


@pytest.mark.parametrize(
    ("section", "place", "nearest"),
    [
        ("[charater.Eve]", "", "character"),
        ("[character.Eve]\narmor = 1", "[character.Eve]", "armour"),
        ("[house]\ndead = 1", "[house]", "dead_at"),
        ("[house.weapon.knife]\nbonus = 1", "[house]", "weapons"),
        ("[weapon.knife]\ndamages = 1", "[weapon.knife]", "damage"),
    ],
)
def test_an_unknown_key_in_a_section(section, place, nearest):
    words = plain(refusal(final_state, file(cast=section)), "en")
    assert words.startswith(place)
    assert f"“{nearest}”?" in words


@pytest.mark.parametrize(
    ("step", "key"),
    [
        (f"{SWORD}, dice = [4, 5, 2, 3]", "dice.too-few"),
        (f"{SWORD}, dice = []", "dice.too-few"),
        (f"{SWORD}, dice = [4, 5, 2, 3, 3, 3]", "dice.too-many"),
        (f"{SWORD}, dice = [4, 7, 2, 3, 3]", "dice.impossible-face"),
        (f"{SWORD}, dice = [0, 5], refused = true", "dice.impossible-face"),
        (f"{SWORD}, dice = [4.0, 5]", "input.whole-number"),
        (f"{SWORD}, dice = [true, 5]", "input.whole-number"),
        (f"{HIT}, expect = {{ Bruno.hp = 6 }}", "scenario.unexpected"),
        (f'{HIT}, expect = {{ Bruno.hp = "5" }}', "scenario.unexpected"),
        (f"{HIT}, expect = {{ Bruno.npc = 0 }}", "scenario.unexpected"),
        (f"{HIT}, expect = {{ Bruno = 5 }}", "scenario.not-a-path"),
        (f"{HIT}, refused = true", "scenario.not-refused"),
        (f'{HIT}, rules = ["epsilon.burst"]', "scenario.rule-not-applied"),
        (SWORD.replace("sword", "knife"), "epsilon.refused.not-carried"),
        (SWORD.replace("sword", "knife") + ', refused = true, rules = ["epsilon.dodge"]', "scenario.rule-not-applied"),
        (ANSWER, "scenario.nothing-waits"),
        ('actor = "Ada"', "scenario.no-do"),
        ('do = "undo"', "undo.nothing"),
    ],
)
def test_a_step_that_fails(step, key):
    message = refusal(final_state, file(step))
    assert cause(message) == key
    assert plain(message, "en").startswith("Step 1 (")


def test_what_is_left_out_has_a_default():
    bruno = final_state(file())["Bruno"]
    assert [bruno[field] for field in ("hp", "reaction", "strength", "armour", "gear")] == [10, 0, 3, 0, []]


@pytest.mark.parametrize("expect", ['"Bruno.hp" = 5', "Bruno.hp = 5", 'Bruno = { hp = 5, condition = "ok" }'])
def test_ways_to_write_an_expectation(expect):
    final_state(file(f"{HIT}, expect = {{ {expect} }}"))


def test_a_prompt_gets_its_default_unless_held():
    assert final_state(file(HIT))["Bruno"]["hp"] == 5
    assert final_state(file(HELD))["Bruno"]["hp"] == 10


def test_an_answer_goes_to_the_oldest_prompt():
    dart = f"{DART}, hold = true, dice = [4, 5]"
    assert final_state(file(HELD, dart, f"{ANSWER}, dice = [2, 3, 3]"))["Bruno"]["hp"] == 5
    assert final_state(file(dart, HELD, f"{ANSWER}, dice = [2, 3]"))["Bruno"]["hp"] == 9


def test_things_are_named_as_a_person_would():
    cast = '[character."Dr. Zoé"]\ngear = ["Pistolet à fléchettes"]\n[character.Bruno]'
    step = 'do = "attack", actor = "dr. zoe", target = "BRUNO", weapon = "Dart pistol", dice = [4, 5, 2, 3]'
    assert final_state(file(step + ', expect = { "Dr. Zoé.hp" = 10 }', cast=cast))["Bruno"]["hp"] == 9


def test_the_state_holds_names_and_no_ids():
    fight = final_state(file('do = "start_fight", name = "Roof"'))["Roof"]
    assert (fight["order"], fight["turn"]) == (["Ada", "Bruno"], "Ada")
    assert "id" not in fight


@pytest.mark.parametrize("section", ["weapon.sword", "house.weapons.sword"])
def test_a_row_is_overridden_field_by_field(section):
    assert final_state(file(HIT, cast=f'{CAST}[{section}]\ndamage = "1d6+4"'))["Bruno"]["hp"] == 3


def test_an_endless_journal_is_refused(monkeypatch):
    monkeypatch.setattr(playing, "MAX_WORK", 50)
    text = file('do = "wait", hours = 1', cast="[character.Ada]\nhp = 100\nbleeding = true")
    assert cause(refusal(final_state, text)) == "scenario.too-heavy"
