"""Suggested figures on the form of a character, and the address that works them out again as it is filled in."""

from dataclasses import dataclass

from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import describe
from paravent.engine.offers.suggestions import suggestions_for
from paravent.text.message import Sum
from paravent.web.auth.visit import Visit

_SHORT_SHAPES = ("number", "flag", "choice", "row")  # no figure depends on a text, which might not fit in an address


@dataclass(frozen=True)
class Suggestions:
    visit: Visit
    fields: list[str]  # those of the form that have one
    sources: list[str]  # those of the form that they may depend on
    elsewhere: Data  # what they may depend on that is not on the form

    @classmethod
    def on_form(cls, visit: Visit, model: type[Model], shown: list[str], known: Data) -> "Suggestions | None":
        fields = [name for name in visit.system.creation.suggestions if name in shown]
        if not (fields and issubclass(model, Character)):
            return None
        short = [name for name, spec in describe(model).items() if spec.shape in _SHORT_SHAPES]
        elsewhere = {name: known[name] for name in short if name not in shown and known.get(name) is not None}
        return cls(visit, fields, [name for name in short if name in shown], elsewhere)

    def given(self, typed: Data) -> dict[str, Sum]:
        figures = suggestions_for(self.visit.view, self.elsewhere | {name: typed.get(name) for name in self.sources})
        return {name: figures[name] for name in self.fields}

    @property
    def address(self) -> str:
        return self.visit.url("suggestions", **self.elsewhere)
