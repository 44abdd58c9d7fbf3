"""The printed sheet of a game that lays out none, from the declaration of its fields."""

from collections.abc import Sequence

from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.engine.model.visibility import Knowledge, who_sees
from paravent.web.forms.declared import grouped
from paravent.web.rendering.paper import Block, Figures, Paper, Subject, Text, side_by_side

_NOT_PRINTED = ("name", "npc", "hidden", "open_sheet", "own_sight")


def declared_paper(subject: Subject, groups: Sequence[Sequence[str]] = ()) -> Paper:
    specs = {name: spec for name, spec in describe(subject.kind).items() if _is_printed(subject, spec)}
    small = [name for name, spec in specs.items() if not spec.many and spec.shape in ("number", "tenths", "flag")]
    short = [name for name, spec in specs.items() if name not in small and _takes_one_line(spec)]
    long = sorted((name for name in specs if name not in (*small, *short)), key=lambda name: name == "notes")
    bands: list[Sequence[Block]] = [[Figures("", subject.figures(*group))] for group in grouped(small, groups)]
    bands += [_band(subject, specs[name]) for name in long]
    lists = [subject.text(name) for name in long if Mark.LONG not in specs[name].marks]
    numbers = [name for name in small if specs[name].shape != "flag"]
    return Paper(subject.figures(*short), bands, [Figures("", subject.figures(*numbers)), *lists])


def _is_printed(subject: Subject, spec: FieldSpec) -> bool:
    if spec.name in _NOT_PRINTED or spec.shape == "data":
        return False
    if Mark.RARE in spec.marks:
        return bool(subject.shown.get(spec.name, spec.default) != spec.default)
    if subject.id:
        return spec.name in subject.shown
    return who_sees(subject.kind)[spec.name] not in (Knowledge.GM, Knowledge.NOTHING)


def _takes_one_line(spec: FieldSpec) -> bool:
    return not (spec.many or spec.shape == "scores" or Mark.LONG in spec.marks)


def _band(subject: Subject, spec: FieldSpec) -> Sequence[Block]:
    title = subject.kind.label(spec.name)
    if spec.shape != "scores":
        return [Text(title, subject.value(spec.name))]
    scores = subject.shown.get(spec.name, {}).items()
    return side_by_side([title, ""], [(subject.view.system.word(spec.target, k), v) for k, v in scores], 3, least=5)
