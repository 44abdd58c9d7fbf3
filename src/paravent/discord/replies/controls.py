"""A reply and its controls, and the step that each control asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from paravent.engine.model.base import Data

MOST_ROWS = 5
IN_A_ROW = 5
MOST_OPTIONS = 25
MOST_INPUTS = 5

Verb: TypeAlias = Literal[
    "command",
    "owed",
    "journal",
    "sheet",
    "actions",
    "start",
    "form",
    "open_field",
    "list",
    "pick",
    "ask_search",
    "ask_values",
    "take_values",
    "take_amount",
    "send",
    "send_with_real_dice",
    "ask_faces",
    "take_faces",
    "finish_dice",
    "give_up_dice",
]


@dataclass(frozen=True)
class Form:
    """An action, or the answer to a prompt, as far as it is filled in."""

    key: str = ""  # it is carried out once, whichever of its buttons is tapped and however often
    do: str = ""
    prompt: str = ""
    given: Data = field(default_factory=dict)  # None: left blank on purpose, so that nothing is filled in for it
    odds_only: bool = False

    def with_values(self, values: Mapping[str, Any]) -> Self:
        return replace(self, given={**self.given, **values})


@dataclass(frozen=True)
class Step:
    """It is stored, since Discord keeps only 100 characters for a control, and must outlive a restart."""

    verb: Verb
    form: Form = field(default_factory=Form)
    about: str = ""  # a command, a field, or what is owed
    values: Sequence[Any] = ()  # for a menu, that of each option
    in_list: bool = False  # it is on a field's own message, at this page and with this search
    page: int = 0
    search: str = ""
    seen: str = ""  # what its sender was shown, which must still hold
    title: str = ""  # of the modal that it opens
    above: Sequence[str] = ()  # lines that go before what it leads to
    seat: str = ""  # if it is not for the seat that is being answered


@dataclass(frozen=True)
class Input:
    """What came with a tap."""

    picked: Sequence[Any] = ()
    typed: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Button:
    label: str
    step: Step
    style: Literal["plain", "primary", "danger"] = "plain"
    disabled: bool = False
    id: str = ""  # once its step is stored


@dataclass(frozen=True)
class Option:
    value: Any
    label: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    label: str
    step: Step
    options: Sequence[Option]
    many: bool = False
    id: str = ""


Row: TypeAlias = Sequence[Button] | Menu


@dataclass(frozen=True)
class Reply:
    """Only the player who asked reads it. Its lines are Markdown, and its labels are plain text."""

    lines: Sequence[str]
    rows: Sequence[Row] = ()
    again: Step | None = None  # while some of its odds are being worked out, what draws it anew

    def under(self, *lines: str) -> Self:
        again = self.again and replace(self.again, above=[*lines, *self.again.above])
        return replace(self, lines=[*lines, *self.lines], again=again)


@dataclass(frozen=True)
class TextBox:
    name: str
    label: str
    value: str = ""
    hint: str = ""
    length: int = 100
    required: bool = False
    long: bool = False


@dataclass(frozen=True)
class Modal:
    title: str
    step: Step
    boxes: Sequence[TextBox]
    id: str = ""


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + IN_A_ROW] for start in range(0, len(buttons), IN_A_ROW)]
