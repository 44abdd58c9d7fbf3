"""Totals and unfilled rows are no characters, and no character is taken for one."""

import pytest

from paravent.text.spans import plain
from tests.roster.files import Camp, ods, ods_cell, ods_row, xlsx

FULL = "N°;Nom;Corpo;Crédits;PNJ;Notes\n1;Ada;Vesta;1 200;FAUX;\n2;Bob;Vesta;380;VRAI;\n"
SHORT = "Nom;Crédits\nAda;1200\nBob;380\n"
LABELS = [
    *("Total crédits", "TOTAL :", "Total des crédits", "Crédits totaux", "Sous-total Vesta", "Vesta Total", "Σ"),
    *("Somme des crédits", "Total (2 PJ)", "Total en circulation", "Masse monétaire", "Grand Total", "Cumul"),
]


def names(file):
    return list(Camp(file).all())


@pytest.mark.parametrize("label", LABELS)
def test_a_total_is_left_out_whatever_its_label_and_column(label):
    rows = [f";{label};;1580;;", f"{label};;;1 580 €;FAUX;", f";;{label};1580;;", f";{label};;999;;"]
    for file in (*(FULL + row for row in rows), f"{SHORT}{label};1580"):
        assert names(file) == ["Ada", "Bob"]
        assert [plain(note, "en") for note in Camp().plan(file).notes()] == ["Line 4 is a total, and is left out."]


@pytest.mark.parametrize(
    "rows", [";;;1580;;", ";Moyenne;;790;;\n;Nombre de PJ;;2;;", ";Total;2 corpos;#REF!;;", ";Total;;1580;;à vérifier"]
)
def test_other_footers_are_left_out(rows):
    assert names(FULL + rows) == ["Ada", "Bob"]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (FULL + "3;Total Recall;;1580;;", "Total Recall"),
        (FULL + ";Somme Toute;Vesta;5;;", "Somme Toute"),
        (FULL + ";Cyd;Total;1580;;", "Cyd"),
        (FULL + "3;Caisse;;1580;;", "Caisse"),
        (FULL + ";Faux;;0;FAUX;", "Faux"),
        (SHORT + "Total Recall;500", "Total Recall"),
        (SHORT + "Cyd;1580", "Cyd"),
        (SHORT + "Masse;500", "Masse"),
        ("Nom\nAda\nBob\nLe Bilan", "Le Bilan"),
    ],
)
def test_a_character_is_not_taken_for_a_total(file, name):
    assert names(file) == ["Ada", "Bob", name]


def test_a_sum_under_an_unknown_label_is_asked_about():
    (fault,) = Camp().faults(FULL + ";En caisse;;1580;;")
    assert fault.startswith("Line 4: This row adds up those above it")
    (note,) = Camp().plan(SHORT + "En caisse;1580").notes()
    assert plain(note, "en").startswith("Line 4 adds up those above it")


@pytest.mark.parametrize("row", [";;;;FALSE;", ";;;;FAUX;", ";;;0;0;", "{};;;0,00 €;non;", ";0;#N/A;0;☐;"])
def test_rows_that_were_never_filled_in_are_skipped(row):
    rows = "".join(row.format(number) + "\n" for number in range(3, 1_100))
    assert names(f"{FULL}{rows};Total;;1580;;") == ["Ada", "Bob"]


def test_unticked_boxes_may_fill_a_whole_column():
    rows = [["Nom", "PNJ"], ["Ada", "oui"]]
    assert names(ods(rows, ods_row([ods_cell(""), ods_cell("FAUX")], 1_000_000))) == ["Ada"]
    assert names(xlsx([*rows, *[[None, False]] * 10_001])) == ["Ada"]


@pytest.mark.parametrize("row", [";;;;VRAI;", ";;;50;FAUX;", "3;;Vesta;;FAUX;", "Cyd;;;;FAUX;"])
def test_a_row_with_something_in_it_still_needs_a_name(row):
    assert Camp().faults(FULL + row)[-1].startswith("Line 4, column Nom")
