"""What the journal's templates need worked out: an entry's sentences, its copies, and the folds of housekeeping."""

from typing import NamedTuple

from django.template import Context, Library
from django.utils.safestring import SafeString

from paravent.engine.model.seats import Id
from paravent.engine.secrets.viewpoint import ReadLine
from paravent.store.ledger.journal import Post
from paravent.store.ledger.runs import in_runs
from paravent.story.outcomes import Highlight, Telling, highlights_in, tell, time_heading
from paravent.text.message import Face, Rolled, Sum
from paravent.web.pages.sharing import Copies, copies_of
from paravent.web.rendering.fragments import Fragment

register = Library()
register.filter(time_heading)
register.filter(in_runs)

_FIRST_LINES, _LEAST_FOLDED = 16, 9  # a fold is not worth a tap for a few lines
_MOST_FACES = 6


@register.simple_tag(takes_context=True)
def post_body(context: Context, post: Post) -> SafeString:
    """All of an entry but its buttons. A notice, which is seen only once, includes the template itself."""
    request, is_seated = context.get("request"), bool(context.get("visit"))
    return Fragment(context, "journal/body.html").render(
        post=post,
        visit=is_seated,
        quoted=context.get("quoted"),
        speakers_portrait=context.get("speakers_portrait", ""),
        is_pinned=post.id in (context.get("pinned") or ()),
        shows_arithmetic=not is_seated or bool(request and request.COOKIES.get("arithmetic") == "open"),
    )


class Told(NamedTuple):
    first: list[ReadLine]
    rest: list[ReadLine]
    arithmetic: list[ReadLine]
    typed_dice: bool
    faces: list[int]  # of the first roll, which stay in sight while the arithmetic is folded
    highlights: list[Highlight]


@register.simple_tag(takes_context=True)
def told(context: Context, post: Post) -> Told:
    """An entry that is being corrected keeps its lines as they are, and so does a LARP's."""
    system = context["campaign"].system
    as_it_is = system.live_action or context.get("quoted")
    sentences, arithmetic = Telling(post.lines, []) if as_it_is else tell(system.outcomes, post.lines)
    cited = {line.rule for line in arithmetic}
    sentences = [line._replace(rule="") if line.rule in cited else line for line in sentences]
    cut = _FIRST_LINES if len(sentences) >= _FIRST_LINES + _LEAST_FOLDED else len(sentences)
    rolls = list(filter(None, map(faces_in, arithmetic)))
    first_roll = [face.value for face in rolls[0] if not face.dropped] if rolls else []
    return Told(
        sentences[:cut],
        sentences[cut:],
        arithmetic,
        typed_dice=any(face.typed for faces in rolls for face in faces),
        faces=first_roll if len(first_roll) <= _MOST_FACES else [],
        highlights=[] if post.undone else highlights_in(system.outcomes, post.lines),
    )


def faces_in(line: ReadLine) -> list[Face]:
    terms = (term for value in line.message.values.values() if isinstance(value, Sum) for term in value.terms)
    return [face for term in terms for part in term.working if isinstance(part, Rolled) for face in part.faces]


@register.filter
def copies(post: Post) -> Copies:
    return copies_of([post])


class Fold(NamedTuple):
    shown: list[Post]
    left_out: list[Post]
    ids: list[Id]
    oldest: Post
    latest: Post  # the one that is quoted outside the fold: for a game master, the one to undo


@register.simple_tag
def folded(run: list[Post], most: int | None) -> Fold:
    cut, latest = most or len(run), next((post for post in run if post.can_undo), run[0])
    return Fold(run[:cut], run[cut:], [post.id for post in run], run[-1], latest)
