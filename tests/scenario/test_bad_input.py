"""Whatever a file holds, it plays or is refused in words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.engine.model.fields import describe
from paravent.scenario import sampling
from paravent.scenario.reading import MAX_BYTES, MAX_ENTRIES, MAX_STEPS, Directions, read_file, read_text
from paravent.system import load_system
from paravent.systems.epsilon.house import House, Weapon
from paravent.systems.epsilon.sheet import Character
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.scenario.files import CAST, SWORD, cause, file, final_state, odds, refusal

COMMANDS = load_system("epsilon").commands
ODD_VALUES = [
    '""',
    '"?"',
    "-1",
    "9223372036854775807",
    "1.5",
    "nan",
    "true",
    "2024-01-01",
    "[[1]]",
    "{ a = { b = [] } }",
]
GOOD_VALUES = {
    "actor": '"Ada"',
    "target": '"Bruno"',
    "after": '"Bruno"',
    "rivals": '["Ada", "Bruno"]',
    "weapon": '"sword"',
    "skill": '"melee"',
    "target_skill": '"melee"',
    "text": '"Words."',
    "formula": '"2d6"',
    "faces": "[1]",
    "kind": '"character"',
    "table": '"weapons"',
    "key": '"knife"',
    "values": '{ name = "Eve" }',
    "rounds": "1",
}


def survives(text, *, with_odds=False):
    for attempt in [final_state, lambda text: odds(text, "Bruno.hp", most_paths=500)][: 1 + with_odds]:
        try:
            attempt(text)
        except Refusal as error:
            words = plain(error.message, "fr")
        else:
            continue
        assert 0 < len(words) < 1_000


def step(do, /, **odd):
    fields = {name: GOOD_VALUES[name] for name in describe(COMMANDS[do]) if name in GOOD_VALUES}
    fields = {"actor": '"Bruno"'} if do in ("answer", "cancel_prompt") else fields
    return ", ".join(f"{name} = {value}" for name, value in ({"do": f'"{do}"'} | fields | odd).items())


@pytest.mark.parametrize("do", COMMANDS)
def test_wrong_types_in_a_step(do):
    held = [f"{SWORD}, hold = true"] * (do in ("answer", "cancel_prompt"))
    others = {"attack": ["do", *describe(Directions)], "answer": ["actor", "dodge"], "cancel_prompt": ["actor"]}
    for name in [*describe(COMMANDS[do]), *others.get(do, [])]:
        for value in ODD_VALUES:
            survives(file(*held, step(do, **{name: value})))


@pytest.mark.parametrize(
    ("section", "kind"), [("character.Eve", Character), ("house", House), ("weapon.sword", Weapon)]
)
def test_wrong_types_in_a_section(section, kind):
    for name in describe(kind):
        for value in ODD_VALUES:
            survives(file(cast=f"[{section}]\n{name} = {value}"))


@pytest.mark.parametrize("key", ["system", "step", "house", "character", "character.Ada", "weapon", "weapon.knife"])
def test_wrong_types_at_the_top(key):
    for value in ODD_VALUES:
        survives('system = "epsilon"\n' * (key != "system") + f"{key} = {value}")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("", "scenario.no-system"),
        ('system = "epsilom"', "input.unknown-near"),
        ("system = epsilon", "scenario.not-toml"),
        ('\nsystem =\u00a0"epsilon"', "scenario.no-break-space"),
        ('system = "epsilon"\n[step]\ndo = "undo"', "scenario.steps-shape"),
        (file(*['do = "undo"'] * (MAX_STEPS + 1)), "scenario.too-long"),
        (file(cast="".join(f"[character.N{n}]\n" for n in range(MAX_ENTRIES + 1))), "scenario.too-long"),
        ("a = " + "[" * 5_000 + "]" * 5_000, "scenario.too-deep"),
        ("a" + ".a" * 400_000 + " = 1", "scenario.too-deep"),
        ("a" + ' . "a.\\""' * 50_000 + " = 1", "scenario.too-deep"),
        (file(f"{SWORD}, expect = {{ {'a.' * 30}a = 1 }}"), "scenario.too-deep"),
        ("a = " + "9" * 5_000, "scenario.huge-number"),
        (file("do = 0x" + "f" * 5_000), "scenario.huge-number"),
        ("a = 1e" + "9" * 30, "scenario.huge-number"),
    ],
    ids=lambda value: value[:24],
)
def test_refused_on_reading(text, key):
    assert cause(refusal(read_text, text)) == key


def test_a_crowd_is_refused_a_fight():
    crowd = "".join(f"[character.N{n}]\n" for n in range(101))
    assert cause(refusal(final_state, file('do = "start_fight"', cast=crowd))) == "epsilon.refused.too-many-fighters"


def test_files_on_disk(tmp_path):
    path, text = tmp_path / "fight.toml", file(cast='[character."Zoé"]')
    assert refusal(read_file, path).key == refusal(read_file, tmp_path).key == "scenario.unreadable"
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_file(path).setup[0].fields["values"] == {"name": "Zoé"}
    for encoding in ("cp1252", "utf-16"):
        path.write_text(text, encoding=encoding)
        assert refusal(read_file, path).key == "scenario.not-utf8"
    path.write_bytes(b"#" * (MAX_BYTES + 1))
    assert refusal(read_file, path).key == "scenario.too-large"


PLAUSIBLE = st.sampled_from([*GOOD_VALUES.values(), "0", "3", "true", '"fight"', '"fists"', "{ hp = 0 }", "[3, 4]"])


@st.composite
def steps(draw):
    do = draw(st.sampled_from(sorted(COMMANDS)))
    names = st.sampled_from([*describe(COMMANDS[do]), *describe(Directions)])
    return step(do, **draw(st.dictionaries(names, PLAUSIBLE | st.sampled_from(ODD_VALUES), max_size=2)))


OPENINGS = st.sampled_from([[], ['do = "start_fight"'], [f"{SWORD}, hold = true"], ['do = "start_fight"', SWORD]])


@settings(max_examples=200)
@given(OPENINGS, st.lists(steps(), max_size=3))
def test_any_steps(opening, rest):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sampling, "MAX_WORK", 700)
        survives(file(*opening, *rest), with_odds=True)


@settings(max_examples=200)
@given(st.data())
def test_any_damage_to_a_file(data):
    text = file(f"{SWORD}, dice = [4, 5, 2, 3, 3], expect = {{ Bruno.hp = 5 }}", cast=CAST)
    start = data.draw(st.integers(0, len(text)))
    survives(text[:start] + data.draw(st.text(max_size=4)) + text[start + data.draw(st.integers(0, 6)) :])
