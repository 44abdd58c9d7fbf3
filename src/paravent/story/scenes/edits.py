"""Editing a scene or a clue that another tab may have changed since."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from paravent.engine.builtin.edit_conflicts import Unchanged, require_no_conflict
from paravent.engine.model.raw_values import Given
from paravent.engine.play.actions import By
from paravent.engine.play.game import E
from paravent.story.authorship import Writing


class Preparation(Writing):
    by = By.GM


class Revision(Preparation):
    """Its fields are named as the entity's, and those left out do not change."""

    seen: Given = Field(default_factory=dict)  # those that change, as its author read them

    def revised(self, entity: E) -> E:
        own = (name for name in type(self).model_fields if name in type(entity).model_fields)
        values = {name: value for name in own if (value := getattr(self, name)) is not None}
        lists = {
            name: _both_lists(seen, getattr(entity, name), mine)
            for name, mine in values.items()
            if isinstance(mine, tuple) and isinstance(seen := self.seen.get(name, getattr(entity, name)), list | tuple)
        }
        require_no_conflict(entity, {name: values[name] for name in values if name not in lists}, self.seen)
        revised = entity.changed(values | lists)
        if revised == entity:
            raise Unchanged
        return revised


def _both_lists(base: Sequence[Any], theirs: Sequence[str], mine: Sequence[str]) -> tuple[str, ...]:
    """What either added, without what either took out."""
    either = dict.fromkeys((*theirs, *mine))
    return tuple(each for each in either if each not in base or (each in theirs and each in mine))
