"""A view is what one seat knows of one entity, as a typed value."""

from collections.abc import Callable, Mapping
from inspect import get_annotations
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, overload

from paravent.engine.model.entities import Character, Entity, Sheet
from paravent.engine.model.seats import Id
from paravent.engine.model.visibility import Knowledge

T = TypeVar("T")


class Derived(Generic[T]):
    """In a view, what a rule's function makes of the game and the entity. It is worked out when first read."""

    def __init__(self, function: Callable[[Any, Any], T], seen: Knowledge = Knowledge.OWNER) -> None:
        self._function, self.seen = function, seen

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: "View", owner: type) -> T: ...
    def __get__(self, view: "View | None", owner: type) -> Self | T:
        if view is None:
            return self
        value = vars(view)[self._name] = self._function(*view._source)
        return value


class View:
    """A subclass gives the types of the fields and readings that code reads. Templates may read all that are `shown`.

    A name with a default of None is one that the seat may lack. A seat that lacks any other gets no such view.
    """

    __slots__ = ("__dict__", "_source", "shown")

    of: ClassVar[type[Entity]] = Entity
    _needs: ClassVar[frozenset[str]] = frozenset()
    _least: ClassVar[Knowledge] = Knowledge.NOTHING

    _source: tuple[Any, Entity]
    shown: Mapping[str, Any]
    id: Id

    def __init_subclass__(cls, of: type[Entity] | None = None) -> None:
        cls.of, declared = of or cls.of, vars(cls)
        cls._needs = cls._needs.union(get_annotations(cls)).difference(declared)
        cls._least = max([cls._least, *(each.seen for each in declared.values() if isinstance(each, Derived))])

    @classmethod
    def built(cls, game: Any, entity: Entity, shown: Mapping[str, Any]) -> Self | None:
        if not cls._needs <= shown.keys():
            return None
        if cls._least > Knowledge.SIGHT and entity.knowledge(game.seat, game) < cls._least:
            return None
        view = cls()
        vars(view).update(shown)
        object.__setattr__(view, "_source", (game, entity))
        object.__setattr__(view, "shown", shown)
        return view

    def __contains__(self, name: object) -> bool:
        return name in self.shown

    def __repr__(self) -> str:
        """Equal views read alike, so this can key a cache."""
        return f"{type(self).__name__}({self.shown!r})"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(name)


class SheetView(View, of=Sheet):
    name: str
    declaration: Derived[type[Sheet]] = Derived(lambda game, sheet: type(sheet), Knowledge.SIGHT)
    editable: Derived[list[str]] = Derived(lambda game, sheet: [*sheet.editable_by(game.seat, game)], Knowledge.SIGHT)


def _is_down(game: Any, character: Character) -> bool:
    return bool(game.system.mortality and game.system.mortality.is_down(game, character))


class CharacterView(SheetView, of=Character):
    npc: bool | None = None
    hidden: bool | None = None
    down = Derived(_is_down, Knowledge.SIGHT)
