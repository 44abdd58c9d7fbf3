"""A game that the bot has never heard of is played through its offers. tests/network has the four others."""

import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

import paravent
from paravent.store import models
from paravent.system import load_system, system_ids
from tests.discord.replies.player import Player
from tests.store import table as tables

TUTORIAL = Path(__file__).parents[3] / "docs/tutorial.md"


def test_the_bot_names_no_game_and_each_declares_its_attack():
    code = "".join(file.read_text(encoding="utf-8") for file in Path(paravent.__file__).parent.glob("discord/**/*.py"))
    assert [id for id in system_ids() if id in code.lower()] == []
    assert all(system.attack in system.commands for system in map(load_system, system_ids()))


@pytest.fixture
def corsairs(db, tmp_path, monkeypatch):
    (tmp_path / "corsairs").mkdir()
    for name, code in re.findall(r'```python title="(corsairs/.+?)"\n(.*?)```', TUTORIAL.read_text("utf-8"), re.DOTALL):
        (tmp_path / name).write_text(code, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    system = import_module("corsairs").SYSTEM
    for module in (models, tables):
        monkeypatch.setattr(module, "load_system", lambda id: system)
    yield tables.set_table("corsairs")
    for name in [name for name in sys.modules if name.startswith("corsairs")]:
        del sys.modules[name]


def test_the_tutorials_game_gets_it_all_for_free(corsairs, faces):
    ada, bruno = Player(corsairs.ada), Player(corsairs.bruno)
    assert "Grit: 10" in bruno.command("fiche").text
    assert "Odds: ≈ 42% Hit" in ada.command("attaque", cible="Bruno").text  # 15 ways in 36 to make 8
    faces(4, 4, 2, 3)
    ada.press("Send")
    assert bruno.command("faire").labels[:2] == ["Parry · ≈ 67% Wound", "Desperate · ≈ 33% Wound"]
    bruno.press("Desperate")
    assert "Grit: 6" in bruno.command("fiche").text
