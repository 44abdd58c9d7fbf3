"""Which actions a seat is offered on Discord, and how one is found by its name."""

from collections import Counter
from collections.abc import Iterator

from paravent.discord.replies.controls import MOST_OPTIONS, MOST_ROWS, Button, Form, Menu, Option, Reply, Row, Step
from paravent.discord.replies.form import form_reply
from paravent.discord.replies.wording import sentence
from paravent.engine.model.fields import describe
from paravent.engine.play.actions import Action, By
from paravent.text.matching import alphabetical, fold, unknown
from paravent.text.message import message
from paravent.web.auth.seat_context import SeatContext
from paravent.web.rendering.responses import new_key, say, words


def _has_form(kind: type[Action]) -> bool:
    """Notes, the board and the like have pages of their own, and words and free rolls have their own commands."""
    return (kind.by is By.ACTOR or not kind.permanent) and all(each.shape != "data" for each in describe(kind).values())


def actions_of(context: SeatContext) -> list[Option]:
    titles = {kind: words(kind.title()) for kind in context.view.commands().values() if _has_form(kind)}
    uses = Counter(titles.values())
    found = (Option(kind.do, title if uses[title] == 1 else _told_apart(kind)) for kind, title in titles.items())
    return sorted(found, key=lambda each: alphabetical(each.label))


def _told_apart(kind: type[Action]) -> str:
    """On the pages, its place tells it from another of the same name. Here, what it is about does."""
    about = [words(kind.label(name)) for name in describe(kind) if name != "actor"]
    return f"{words(kind.title())} ({about[0]})" if about else words(kind.title())


def that_apply(context: SeatContext, actions: list[Option], actor: str = "") -> Iterator[Option]:
    actors = [actor] if actor else sorted(context.seat.characters)
    for action in actions:
        kind = context.view.command(action.value)
        by_each = (context.offer(kind, actor=id) for id in actors) if kind.by is By.ACTOR else [context.offer(kind)]
        if any(each.applies for each in by_each):
            yield action


def value_named(typed: str, options: list[Option], what: str, *, whole: bool = False) -> str:
    """Discord sends the value of a suggestion that was picked, or else whatever was typed, such as part of a name."""
    wanted = fold(typed)
    for matches in (
        [each for each in options if each.value == typed],
        [each for each in options if fold(each.label) == wanted],
        [each for each in options if wanted in fold(each.label) and not whole],
    ):
        if len(matches) == 1:
            return str(matches[0].value)
    raise unknown(message(what), typed, [each.label for each in options])


def start(context: SeatContext, form: Form) -> Reply:
    specs = describe(context.view.command(form.do))
    given = {name: value for name, value in form.given.items() if name in specs}
    return form_reply(context, Form(new_key(), form.do, given=given, odds_only=form.odds_only))


def actions_reply(context: SeatContext, form: Form) -> Reply:
    found = list(that_apply(context, actions_of(context), form.given.get("actor", "")))
    groups = [found[first : first + MOST_OPTIONS] for first in range(0, len(found), MOST_OPTIONS)][: MOST_ROWS - 1]
    rows: list[Row] = [
        Menu(
            f"{each[0].label} … {each[-1].label}" if groups[1:] else say("page.form.choose"), Step("start", form), each
        )
        for each in groups
    ]
    line = sentence("bot.actions.choose") if found else sentence("bot.actions.none")
    return Reply([line], [*rows, [Button(say("bot.back"), Step("owed"))]])
