"""What is offered for one field: its options, the likeliest first, and why one is ruled out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from paravent.engine.model.base import Model, label
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Character, Entity, Sheet
from paravent.engine.model.fields import FieldSpec
from paravent.engine.play.crowds import is_crowded, page_of_crowd
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import known, worth_reading
from paravent.engine.play.secret_rows import house_as_known, may_name
from paravent.text.matching import alphabetical
from paravent.text.message import Listing, Message, Refusal, Value, message

_MOST_TRIED = 60  # in a longer list, only what is declared rules anything out


@dataclass(frozen=True, slots=True)
class Option:
    value: Any
    title: Value
    note: Value = ""
    refusal: Refusal | None = None  # why it is ruled out
    suits: bool = True  # if not, it is not worth listing, though the rules may accept it
    rank: tuple[Any, ...] = ()  # those of one rank are equally likely

    @property
    def is_offered(self) -> bool:
        return self.suits and not self.refusal


class FieldOffer:
    def __init__(
        self,
        game: Game[Any],
        model: type[Model],
        spec: FieldSpec,
        declared: Sequence[Choices],
        given: Any,
        try_out: Callable[[Any], Refusal | None],
    ) -> None:
        self._game, self._model, self._declared, self._try_out = game, model, declared, try_out
        self.spec = spec
        self.given = () if given in (None, "") else tuple(given) if spec.many else (given,)
        self.hint: Value = self._last("hint") or ""
        self.blank: Value = self._last("blank") or ""
        self.needed = any(each.needed for each in declared)
        self.folded = any(each.folded for each in declared)
        self.unfolded = any(each.unfolded for each in declared)

    @property
    def title(self) -> Value:
        return self._model.label(self.spec.name)

    def _last(self, name: str) -> Any:
        values = (getattr(each, name) for each in reversed(self._declared))
        return next((value for value in values if value not in (None, "")), None)

    @property
    def likely(self) -> Any:
        """None where nothing is."""
        declared, spec = self._last("likely"), self.spec
        if declared is None and spec.shape in ("choice", "row") and not (spec.many or self.needed):
            return spec.default or None
        named = spec.items(declared) if spec.shape == "entity" else ()
        return declared if all(known(self._game, id) for id in named) else None

    @property
    def guess(self) -> Any:
        """What is likely, or else the best guess among what is offered. None where there is neither."""
        if self.likely is not None or not (guess := self._last("guess")):
            return self.likely
        value = guess()
        return value if any(option.value == value for option in self.offered) else None

    @property
    def useful(self) -> bool:
        # With no fight named, the rules take the only one under way.
        if self.spec.target == Fight.kind and len(self.options) < (1 if self.blank else 2):
            return False
        return all(each.useful for each in self._declared)

    @property
    def has_options(self) -> bool:
        """If not, a value is typed in, or comes with a link."""
        spec = self.spec
        listed = spec.shape == "entity" and spec.target in (*self._game.system.sheets, Fight.kind)
        return listed or spec.shape in ("choice", "row") or self.among is not None

    @cached_property
    def options(self) -> list[Option]:
        """All that the seat may name, whether offered or not."""
        return sorted(self._unranked(), key=lambda option: option.rank)

    @property
    def offered(self) -> list[Option]:
        return [option for option in self.options if option.is_offered]

    @property
    def suitable(self) -> list[Option]:
        """For a page that stays open: those worth listing, whether or not the rules would take them just now."""
        return [option for item in self._items() if (option := self._option(item, tried=False)).suits]

    @property
    def offers_any(self) -> bool:
        if self.is_crowd:
            page, has_more = self.page("", _MOST_TRIED)
            return has_more or any(option.is_offered for option in page)
        return not self.has_options or any(option.is_offered for option in self._unranked())

    @cached_property
    def is_crowd(self) -> bool:
        """Whether its options are too many for a form, which then asks for a `page` of them."""
        spec = self.spec
        is_any_character = spec.shape == "entity" and spec.target == Character.kind and self.among is None
        return is_any_character and not spec.counted and is_crowded(self._game)

    def page(self, typed: str, size: int) -> tuple[list[Option], bool]:
        """Of a crowd: the first options whose names match, and whether there are more."""
        if not typed and (shortlist := self._last("shortlist")) and (ids := shortlist()):
            return self.named(ids), False
        under = next((each.under for each in self._declared if each.under), ())
        found = page_of_crowd(self._game, typed, under, 0, size + 1)
        return [self._option(each, tried=False) for each in found[:size]], len(found) > size

    def named(self, ids: Iterable[str]) -> list[Option]:
        """Of a crowd: the options of these characters, in order of name."""
        self._game.ledger.fetch(wanted := dict.fromkeys(ids))
        found = filter(None, (self._game.lookup(Character, id) for id in wanted))
        return [self._option(each, tried=False) for each in sorted(found, key=lambda each: alphabetical(each.name))]

    def chosen(self) -> list[Option]:
        """What is filled in, judged by this field's declarations alone."""
        if not self._declared:
            return []
        items = (known(self._game, each) if self.spec.shape == "entity" else each for each in self.given)
        return [self._option(item, tried=False) for item in items if item is not None]

    def _unranked(self) -> Iterator[Option]:
        items = self._items()
        return (self._option(item, tried=len(items) <= _MOST_TRIED) for item in items)

    @cached_property
    def among(self) -> list[Any] | None:
        """The values declared worth listing, none of them tried yet."""
        lists = [each.among for each in self._declared if each.among is not None]
        return [value for value in lists[0] if all(value in other for other in lists[1:])] if lists else None

    def _items(self) -> Sequence[Any]:
        spec = self.spec
        if spec.shape == "entity":
            return self._entities()
        if spec.shape == "choice":
            return [choice for choice in spec.choices if choice]
        if spec.shape == "row":
            return self._rows()
        return self.among or ()

    def _rows(self) -> list[str]:
        game, table, among = self._game, self.spec.target, self.among or ()
        read = house_as_known(game).rows(table) if game.seat.reads(game.house.audience) else ()
        return [key for key in game.house.rows(table) if key in read or (key in among and may_name(game, table, key))]

    def _entities(self) -> list[Entity]:
        game, target = self._game, self.spec.target
        if self.among is not None:
            ids = list(dict.fromkeys((*self.among, *self.given)))
            game.ledger.fetch(ids)
        elif target == Fight.kind:
            ids = [fight.id for fight in game.find(Fight, "running")]
        else:
            ids = [each.id for each in worth_reading(game, game.system.sheets[target])] if self.has_options else []
        found = [each for id in ids if (self.spec.name != "actor" or game.seat.plays(id)) and (each := known(game, id))]
        return sorted(found, key=lambda each: alphabetical(each.name if isinstance(each, Sheet) else ""))

    def _option(self, item: Any, *, tried: bool) -> Option:
        declared, value = self._declared, item.id if isinstance(item, Entity) else item
        notes = [note for each in declared if each.note and (note := each.note(item))]
        if isinstance(item, Sheet) and item.is_hidden and self._game.seat.is_gm:
            notes.append(message("offer.hidden"))
        listed = self.among is None or value in self.among
        suits = listed and all(each.where(item) for each in declared if each.where)
        refusal = self._unmet(item) or (self._try_out(value) if tried and suits else None)
        rank = tuple(each.rank(item) for each in declared if each.rank)
        title = next((each.title for each in declared if each.title), self._title)
        return Option(value, title(item), Listing(tuple(notes)) if notes else "", refusal, suits, rank)

    def _title(self, item: Any) -> Value:
        if isinstance(item, Entity):
            return item.called(self._game.seat, self._game)
        if self.spec.shape == "row":
            title: Value = self._game.house.title(self.spec.target, item)
            return title
        if self.spec.shape != "choice":
            number: int = item
            return number
        # The key `GAME.DO.FIELD.CHOICE` words a choice whose usual key is taken.
        own = label(self._model, f"{self._model.label_scope()}.{self.spec.name}", item)
        return own if isinstance(own, Message) else label(self._model, self.spec.name, item)

    def _unmet(self, item: Any) -> Refusal | None:
        try:
            for each in self._declared:
                for require in each.requirements:
                    require(self._game, item)
        except Refusal as refusal:
            return refusal
        return None
