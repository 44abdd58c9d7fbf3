"""An action's offer to a seat, given the fields filled in so far. Pages and the API draw it, and work nothing out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar, cast

from paravent.engine.builtin.sheet_edits import CreateSheet, EditSheet
from paravent.engine.model.base import Data, Model
from paravent.engine.model.choices import Choices, Cost, Outlook
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.engine.model.seats import Id
from paravent.engine.offers.death_risks import may_die_meanwhile
from paravent.engine.offers.options import FieldOffer, Option
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import check_fields, known, may_send, require_keys
from paravent.engine.play.prompts import Answer, Prompt
from paravent.engine.play.runner import refusal_of
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.catalogue import is_worded
from paravent.text.message import Message, Refusal, Value

T = TypeVar("T")
_LISTED = ("entity", "row", "choice")


@dataclass(frozen=True)
class _Form:
    """What is being filled in: an action, the reply to a question, or a sheet."""

    model: type[Model]
    specs: dict[str, FieldSpec]
    so_far: Callable[[Data], Model]
    action_of: Callable[[Data], Action | None]


class Offer:
    def __init__(self, game: Game[Any], form: _Form, given: Data) -> None:
        self._game, self._form, self._fields = game, form, dict[str, FieldOffer]()
        self.model, self.given, self._asked = form.model, given, given
        self.specs = {name: spec for name, spec in form.specs.items() if game.seat.is_gm or Mark.GM not in spec.marks}
        self._fault: Refusal | None = None
        try:
            self._draft = self._checked(given)
        except Refusal as fault:
            # No rule is shown a value that the seat may not name.
            self._fault, self._draft, self.given = fault, form.so_far({}), {}

    def _checked(self, given: Data) -> Model:
        require_keys(given, self._form.specs)
        draft = self._form.so_far(given)
        if isinstance(draft, self.model):
            check_fields(self._game, draft, (self._form.specs[name] for name in given))
        by_actor = isinstance(draft, Action) and draft.by is By.ACTOR
        if by_actor and "actor" in given and not self._game.seat.plays(given["actor"]):
            raise Refusal("engine.not-yours")
        return draft

    @property
    def do(self) -> str:
        return self.model.do if issubclass(self.model, Action) else ""

    @property
    def title(self) -> Value:
        return self.model.title() if issubclass(self.model, Action) else ""

    def also(self, **values: Any) -> "Offer":
        """The offer once these are filled in too."""
        return Offer(self._game, self._form, self._asked | values) if values else self

    def also_if_useful(self, **values: Any) -> "Offer":
        """For options that are set once for several buttons: each takes, in order, those that suit it."""
        fitted = self
        for name, value in values.items():
            if name in self.specs and fitted.field(name).useful:
                tried = fitted.also(**{name: value})
                if name in tried.given and all(each.suits for each in tried.field(name).chosen()):
                    fitted = tried
        return fitted

    def without(self, *names: str) -> "Offer":
        return Offer(self._game, self._form, {name: value for name, value in self._asked.items() if name not in names})

    def field(self, name: str) -> FieldOffer:
        if name not in self._fields:
            declared = [each for each in self._declared if name in each.names]
            spec, given = self._form.specs[name], self.given.get(name)
            self._fields[name] = FieldOffer(self._game, self.model, spec, declared, given, partial(self._tried, name))
        return self._fields[name]

    @cached_property
    def _declared(self) -> list[Choices]:
        return list(self._draft.choices(self._game)) if isinstance(self._draft, Action | Sheet) else []

    @cached_property
    def remaining(self) -> list[str]:
        """The fields that are still worth asking for."""
        return [name for name in self.specs if name not in self.given and self.field(name).useful]

    def _tried(self, name: str, value: Any) -> Refusal | None:
        """With nothing else left to choose, the action itself says whether it takes this value."""
        spec = self.specs[name]
        if not (spec.many or spec.target == "fight" or self._fault or set(self.remaining) - {name}):
            return self.also(**{name: value}).refusal
        return self._early_refusal({name: (value,) if spec.many else value}) if name == self._last_list else None

    @cached_property
    def _last_list(self) -> str:
        """For an action that is `tried_early`, the required list that is chosen from once all the others are."""
        if self._fault or not (isinstance(self._draft, Action) and self._draft.tried_early):
            return ""
        lists = [name for name, spec in self.specs.items() if spec.required and spec.shape in _LISTED]
        blank = [name for name in lists if name not in self.given]
        return (blank or lists)[-1] if lists and len(blank) <= 1 else ""

    def _early_refusal(self, values: Data) -> Refusal | None:
        draft, game = cast(Action, self._draft).changed(values), self._game
        refusal = refusal_of(game.system, game.ledger, draft, game.occasion)
        return None if refusal is None or draft.may_lift(refusal) else refusal

    @cached_property
    def action(self) -> Action | None:
        """What would be sent as things stand; None while a required field is blank, or a value is faulty."""
        if self._fault or any(spec.required and name not in self.given for name, spec in self.specs.items()):
            return None
        return self._form.action_of(self.given)

    @cached_property
    def refusal(self) -> Refusal | None:
        """Why it cannot be sent as it stands. While it is incomplete, only what rules it out whatever comes next."""
        # Trying a secret code here would go round the limit on guesses.
        if self.action and not self.action.guessable:
            return refusal_of(self._game.system, self._game.ledger, self.action, self._game.occasion)
        return self._fault or next(filter(None, (option.refusal for option in self._chosen())), None)

    @property
    def is_out_of_turn(self) -> bool:
        """Then it is not worth trying with one target after another."""
        return self.refusal is not None and self.refusal.message.key == "fight.not-your-turn"

    def _chosen(self) -> Iterator[Option]:
        return (option for name in self.given for option in self.field(name).chosen())

    @property
    def applies(self) -> bool:
        """Whether it is worth a button: what is filled in suits, and each required field has something to offer."""
        if self._fault or not all(option.is_offered for option in self._chosen()):
            return False
        if not self.remaining:
            return self.refusal is None
        if self._last_list in self.given and self._early_refusal({}):
            return False
        return all(self.field(name).offers_any for name in self.remaining if self.specs[name].required)

    @cached_property
    def price(self) -> list[Cost]:
        return _unless_refused(self._draft.price, self._game) if self.action and isinstance(self._draft, Action) else []

    @cached_property
    def dangers(self) -> list[Message]:
        if self._fault or not isinstance(self._draft, Action):
            return []
        meanwhile = may_die_meanwhile(self._game, self.action) if self.action and self._draft.passes_time else []
        return _unless_refused(self._draft.dangers, self._game) + meanwhile

    @cached_property
    def outlook(self) -> Outlook:
        found = Outlook()
        with suppress(Refusal):
            found = self.action.outlook(self._game) if self.action else found
        return found._replace(caught=[id for id in found.caught if known(self._game, id)])

    @property
    def help(self) -> Message | None:
        """What it does, in a sentence or two."""
        if advice := [each.advice for each in self._declared if each.advice]:
            return advice[-1]
        if not issubclass(self.model, Action):
            return None
        system = self._game.system
        cited = self.model.explained_by or f"{system.id}.{self.do.replace('_', '-')}"
        texts = (f"{cited}.text" for rule in system.rules if rule.id == cited and system.knows_rule(self._game, rule))
        keys = (f"{system.id}.help.{self.do}", f"action.{self.do}.help", *texts)
        return next((Message(key) for key in keys if is_worded(key)), None)


def _unless_refused(declared: Callable[[Game[Any]], Iterable[T]], game: Game[Any]) -> list[T]:
    with suppress(Refusal):
        return list(declared(game))
    return []


def offer(viewpoint: Viewpoint, kind: type[Action], /, **given: Any) -> Offer:
    if not may_send(viewpoint.seat, viewpoint.command(kind.do)):
        raise Refusal("engine.gm-only")
    return Offer(unfiltered(viewpoint), _Form(kind, describe(kind), kind.read_so_far, kind.read), given)


def offer_to_answer(viewpoint: Viewpoint, id: Id, /, **reply: Any) -> Offer:
    game = unfiltered(viewpoint)
    prompt = known(game, id)
    if not isinstance(prompt, Prompt):
        raise Refusal("prompt.closed")
    if not game.seat.plays(prompt.owner):
        raise Refusal("prompt.not-yours")
    question = prompt.question_for(game.seat, game)
    form = _Form(type(question), question.replies(), question.answered, lambda reply: Answer(prompt=id, reply=reply))
    return Offer(game, form, reply)


def offer_to_create(viewpoint: Viewpoint, kind: type[Sheet], /, **given: Any) -> Offer:
    def create(values: Data) -> Action:
        return CreateSheet.read({"kind": kind.kind, "values": values})

    form = _Form(kind, describe(kind), lambda values: kind.read_so_far({"id": ""} | values), create)
    return Offer(unfiltered(viewpoint), form, given)


def offer_to_edit(viewpoint: Viewpoint, id: Id) -> Offer:
    game = unfiltered(viewpoint)
    sheet = known(game, id)
    if not isinstance(sheet, Sheet):
        raise Refusal("engine.not-found")
    editable = set(sheet.editable_by(game.seat, game))
    specs = {name: spec for name, spec in describe(type(sheet)).items() if name in editable}
    form = _Form(type(sheet), specs, sheet.changed, lambda values: EditSheet.read({"target": id, "values": values}))
    return Offer(game, form, {})


def plain_offer(viewpoint: Viewpoint, model: type[Model], specs: Iterable[FieldSpec]) -> Offer:
    """All that the fields' types allow, for a form on which the present has no bearing."""
    form = _Form(model, {spec.name: spec for spec in specs}, lambda values: Model(), lambda values: None)
    return Offer(unfiltered(viewpoint), form, {})
