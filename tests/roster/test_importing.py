"""What an import does to a campaign, the first time and afterwards."""

import io

import pytest
from openpyxl import load_workbook

from paravent.engine.model.seats import GAME_MASTER, Seat
from paravent.engine.secrets.viewpoint import Viewpoint, lines_for
from paravent.roster.export import roster_workbook, workbook
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.roster.files import CLEAN, SYSTEM, Camp


def test_an_import_is_one_entry_whose_credits_come_from_the_bank():
    camp = Camp(CLEAN)
    assert len(camp.ledger.records) == 1
    assert sorted(payment.amount for payment in camp.ledger.find("payment", "")) == [380, 1200]
    assert camp.ledger.get("supply").total == 1580
    assert len(list(camp.ledger.find("contact", ""))) == 3
    assert len({code for each in camp.all().values() for code in (each.contact_code, each.scan_code)}) == 6


def test_the_preview_lists_what_is_new_and_writes_nothing():
    camp = Camp()
    plan = camp.plan(CLEAN)
    assert plan.added == {"corporation": ["Hélios", "Kestrel"], "skills": ["Médecine"]}
    assert plan.tally(2) == (3, 0, 0, 2)
    assert not camp.ledger.entities


def test_every_faulty_row_is_named_and_none_is_blamed_for_another():
    rows = ["N°;Nom;Corpo;Faction;Contacts;Code", "1;Ada;Vesta;Union;Eve;AAA", "2;;;;;", "3;ADA;;;;", "1;Eve;;;;"]
    rows += ["5;Bob;Vesta;Ligue;;", "6;Cyd;;;Bobb;", "7;Dan;;;;a-a-a"]
    faults = Camp().faults("\n".join(rows))
    assert [fault.partition(": ")[0] for fault in faults] == [
        "Line 3, column Nom",
        "Line 4, column Nom, “ADA”",
        "Line 5, column N°, “1”",
        "Line 6, column Faction, “Ligue”",
        "Line 7, column Contacts",
        "Line 8, column Code, “a-a-a”",
    ]
    assert "“Bobb”" in faults[4]
    assert "“Bob”" in faults[4]


@pytest.mark.parametrize(
    "row", [{}, {"name": 3}, {"name": "Bob", "skills": 3}, {"name": "Bob", "credits": "x"}, {"name": "Bob", "id": "x"}]
)
def test_the_action_is_all_or_nothing(row):
    camp = Camp()
    with pytest.raises(Refusal) as refused:
        camp.act("import_roster", rows=[{"name": "Ada", "corporation": "Vesta"}, row])
    assert plain(refused.value.message, "en").startswith("Line 2: ")
    assert not camp.ledger.entities


def test_an_unchanged_file_does_nothing():
    assert Camp(CLEAN).plan(CLEAN).action is None


def test_importing_again_updates_but_keeps_balances_inventories_and_codes():
    camp = Camp(CLEAN)
    camp.act("transfer", actor=camp["Zoé"].id, to=camp["Rex"].id, amount=200)
    camp.act("edit", target=camp["Zoé"].id, values={"ores": {"iron": 5}})
    before = camp["Zoé"]
    camp.load("Numéro;Nom;Crédits;Minerais;Code;Influence\n1;Zoé la Rouge;9;;ABC;4\n;RÉX;9;;;2\n4;Ada;9;;;0", [1])
    assert camp["Zoé la Rouge"] == before.model_copy(update={"name": "Zoé la Rouge", "influence": 4})
    assert (camp["RÉX"].number, camp["RÉX"].credits, camp["RÉX"].influence) == (2, 580, 2)
    assert (camp["Ada"].credits, len(camp.all())) == (9, 4)


def test_players_are_told_of_their_own_sheet_alone():
    camp = Camp(CLEAN)
    camp.load("Nom;Influence\nZoé;4\nRex;7\nAda;1")
    lines = lines_for(Seat(characters=frozenset([camp["Rex"].id])), camp.ledger.records[-1].entry)
    (line,) = (plain(line.message, "en") for line in lines)
    assert "Influence 0 → 7" in line


@pytest.mark.parametrize(
    ("rows", "holders"),
    [
        ("1;Rex\n2;Zoé", ["Zoé", "Rex"]),
        ("1;Rex\n2;Intendance", ["Zoé", "Rex"]),
        ("3;Ada\n4;Intendance", ["Intendance"]),
        ("1;Ada\n2;Zoé\n3;Rex\n4;Intendance", ["Zoé", "Rex", "Intendance"]),
    ],
    ids=["swapped", "removed", "inserted-last", "inserted-first"],
)
def test_shifted_numbers_are_faults_that_no_confirmation_lifts(rows, holders):
    camp, file = Camp(CLEAN), f"Numéro;Nom\n{rows}"
    faults = camp.faults(file, renamed=[1, 2, 3])
    assert len(faults) == len(holders)
    assert all(f"belongs to {name}. The numbers seem" in fault for name, fault in zip(holders, faults, strict=True))
    assert camp.plan(file).renamings == []


def test_each_new_name_for_a_number_must_be_confirmed():
    camp, file = Camp(CLEAN), "Numéro;Nom\n1;Ada\n2;Bob"
    assert camp.plan(file).renamings == [(1, "Zoé", "Ada"), (2, "Rex", "Bob")]
    (fault,) = camp.faults(file, renamed=[1])
    assert fault.startswith("Line 3, column Nom, “Bob”: Number 2 belongs to Rex.")
    with pytest.raises(Refusal):
        camp.act("import_roster", rows=[{"number": 1, "name": "Ada"}])
    camp.load(file, renamed=[1, 2])
    assert (camp["Ada"].credits, camp["Bob"].credits) == (1200, 380)


def test_a_name_finds_its_character_without_its_strokes():
    camp = Camp("Nom;Contacts\nŁukasz;soren\nSøren;LUKASZ")
    assert camp.summary()["Søren"]["contacts"] == ["Łukasz"]


@pytest.mark.parametrize(
    ("cells", "meant"),
    [("Heliso;", "Hélios"), ("Kestrell;", "Kestrel"), (";Pilotge", "Piloting"), (";Médicine", "Médecine")],
)
def test_a_word_one_typo_from_a_known_one_is_a_fault(cells, meant):
    (fault,) = Camp(CLEAN).faults(f"Nom;Corpo;Compétences\nAda;{cells}")
    assert f"a typo for “{meant}”" in fault


def test_numbered_names_are_no_typos():
    assert not Camp("Nom;Corpo\nAda;Clan 1\nBob;Clan A").faults("Nom;Corpo\nCyd;Clan 2\nDan;Clan B")


@pytest.mark.parametrize("language", ["fr", "en"])
def test_an_export_imports_to_the_same_result(language):
    camp = Camp(CLEAN)
    rows = [
        {"name": "=1+1", "notes": "'- un\n+ deux", "gm_notes": "@secret", "ores": {"iron": 1200}, "debt": 5},
        {"name": 'Doe, "J"', "player": "007", "contacts": ["=1+1"], "skills": ["Tir, lourd"], "programs": {"spy": 1}},
        {
            "name": "Ada",
            "contacts": ['Doe, "J"'],
            "notes": "=SUM(A1)",
            "gm_notes": "#N/A",
            "augmentations": ["neural_port"],
        },
    ]
    camp.act("import_roster", rows=rows)
    file = roster_workbook(Viewpoint(SYSTEM, camp.ledger, GAME_MASTER), language)
    assert Camp(file).summary() == camp.summary()
    assert (camp.plan(file).action, camp.plan(file).ignored) == (None, [])
    cells = {cell for row in load_workbook(io.BytesIO(file)).active.values for cell in row}
    assert not cells & {character.scan_code for character in camp.all().values()}


def test_text_is_never_a_formula_and_never_breaks_the_file():
    file = workbook("T", ["A"], [["=1+1"], ["#N/A"], ["a\x00\x0b\ufffe\ud800b"]])
    cells = [(cell.value, cell.data_type) for (cell,) in load_workbook(io.BytesIO(file)).active["A2:A4"]]
    assert cells == [("=1+1", "s"), ("#N/A", "s"), ("ab", "s")]
