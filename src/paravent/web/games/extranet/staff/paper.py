"""A character's printed sheet. By default it may be left on a table: a hacker's then looks like any other."""

from paravent.systems.extranet.house import House
from paravent.systems.extranet.sheets import HACKING
from paravent.systems.extranet.views import PrintedView
from paravent.web.rendering.paper import Block, Boxes, Cell, Figure, Figures, Grid, Paper, Subject, Text
from paravent.web.rendering.responses import say, words


def paper(subject: Subject) -> Paper:
    character = subject.view.get(PrintedView, subject.id)
    discreet = character.giveaways if character and not subject.with_secrets else set()
    skills = [each for each in character.skill_uses if each[0] not in discreet] if character else []
    augmentations = [key for key in subject.shown.get("augmentations", ()) if key not in discreet]
    fitted = Text(say("extranet.field.augmentations"), subject.titles("augmentations", augmentations), 5)
    bands: list[list[Block]] = [
        [Figures("", [*(_if_secrets(subject, name) for name in ("credits", "debt")), *_standing(subject)])],
        [_skills(subject, skills), fitted],
        [_stock(subject, "gear"), _stock(subject, "ores")],
        [subject.text("conditions", 2)],
        [Grid([say("extranet.screen.contacts.title"), say("extranet.field.contact_code"), say("field.notes")], [], 8)],
    ]
    if subject.with_secrets:
        bands.append([_stock(subject, "programs"), Figures("", subject.figures("contact_code", "scan_code"))])
    return Paper(
        identity=subject.figures("player", "number", "corporation", "speciality"),
        bands=[*bands, [subject.text("notes") if subject.with_secrets else Text(say("field.notes"))]],
        brief=[
            Figures("", [*subject.figures("number"), *_standing(subject)]),
            *map(subject.text, ("player", "corporation")),
            Text(say("extranet.field.skills"), subject.titles("skills", [key for key, _, _ in skills])),
            fitted,
        ],
    )


def _standing(subject: Subject) -> list[Figure]:
    return subject.figures("influence", "damage")


def _if_secrets(subject: Subject, name: str) -> Figure:
    return Figure(subject.kind.label(name), subject.value(name) if subject.with_secrets else "")


def _skills(subject: Subject, held: list[tuple[str, int, int | None]]) -> Grid:
    """On a blank sheet, only staff get a list to tick, since the house rules are secret."""
    head = [say("extranet.field.skills"), say("extranet.field.uses")]
    rows: list[list[Cell]] = [[subject.view.row_title("skills", key), Boxes(uses, left)] for key, uses, left in held]
    if not subject.id and subject.view.seat.is_gm:
        skills = ((key, row) for key, row in subject.view.house(House).skills.items() if key not in HACKING)
        rows = [[f"\N{BALLOT BOX} {words(row.title(key))}", Boxes(row.uses)] for key, row in skills]
    return Grid(head, rows, least=7)


def _stock(subject: Subject, name: str) -> Grid:
    rows = [[subject.view.row_title(name, key), count] for key, count in subject.shown.get(name, {}).items()]
    return Grid([subject.kind.label(name), say("page.print.quantity")], rows, least=6)
