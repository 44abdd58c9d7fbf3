"""Spreadsheets as organisers' programs save them, and a campaign in memory to import them into."""

import io
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from paravent.dice.faces import GivenFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.play.runner import perform
from paravent.roster.plan import Plan, new_game
from paravent.roster.table import read_table
from paravent.system import load_system
from paravent.text.spans import plain

SYSTEM = load_system("extranet")
ROWS = [
    ["Numéro", "Nom", "Joueur", "Mégacorporation", "Faction", "Crédits", "Compétences", "PNJ", "Contacts"],
    [1, "Zoé", "Léa Cœur", "Hélios", "Union", 1200, "Piratage, Cryptographie", "non", "Rex, Intendance"],
    [2, "Rex", "Hugo", "Kestrel", "Ligue", 380, "Chasseur de prime, Médecine", "non", "Zoé"],
    [3, "Intendance", "", "Hélios", "Union", 0, "", "oui", ""],
]
CLEAN = "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS).encode()

_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(rows, arrange=lambda sheet: None):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    arrange(book.active)
    book.save(file)
    return file.getvalue()


def ods_cell(value, attributes=""):
    kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell {attributes} office:value-type={kind}>{text}</table:table-cell>"


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(cells)}</table:table-row>'


def flat_ods(rows, more=""):
    """LibreOffice pads each sheet to its full size with repeated blank cells."""
    blank = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(ods_row([*map(ods_cell, row), blank]) for row in rows) + more + ods_row([blank], 1_000_000)
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="Feuille1">{body}</table:table></office:spreadsheet>'
    return f'<?xml version="1.0"?><office:document {spaces}><office:body>{sheet}</office:body></office:document>'


def ods(rows, more="", manifest=""):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest xmlns="{_ODF}:manifest:1.0">{manifest}</manifest>',
            "content.xml": flat_ods(rows, more),
        }
    )


def rewritten(file, old, new):
    with ZipFile(io.BytesIO(file)) as archive:
        return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def sample(name):
    return (Path(__file__).with_name("samples") / name).read_bytes()


def zipped(members):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


class Camp:
    def __init__(self, *files):
        self.ledger = MemoryLedger()
        for file in files:
            self.load(file)

    def plan(self, file, renamed=()):
        game = new_game(SYSTEM, self.ledger)
        return Plan(game, read_table(game, file.encode() if isinstance(file, str) else file), renamed)

    def faults(self, file, renamed=()):
        return [plain(fault.words, "en") for fault in self.plan(file, renamed).faults]

    def load(self, file, renamed=()):
        plan = self.plan(file, renamed)
        plan.require_sound()
        if plan.action:
            self.perform(plan.action)
        return plan

    def act(self, do, **fields):
        return self.perform(SYSTEM.command(do).read(fields))

    def perform(self, action):
        return perform(SYSTEM, self.ledger, action, GivenFaces(()), Occasion(seed=str(self.ledger.last_number())))

    def all(self, kind="character"):
        return {sheet.name: sheet for sheet in sorted(self.ledger.find(kind, ""), key=lambda sheet: sheet.born)}

    def __getitem__(self, name):
        return self.all()[name]

    def summary(self):
        """With names in place of ids, and without what is drawn at random."""
        sheets = {sheet.id: sheet for kind in ("character", "corporation") for sheet in self.all(kind).values()}
        return {
            name: each.model_dump(exclude={"id", "born", "contact_code", "scan_code"})
            | {
                "corporation": each.corporation and (sheets[each.corporation].name, sheets[each.corporation].faction),
                "contacts": [sheets[id].name for id in each.contacts],
            }
            for name, each in self.all().items()
        }
