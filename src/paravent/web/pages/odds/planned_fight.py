"""A fight or a chase that has not started, from the form that would start it."""

from paravent.engine.forecast.forecasters import Forecaster
from paravent.odds.fights.planning import usual_cast
from paravent.odds.fights.questions import Question
from paravent.web.auth.visit import Visit
from paravent.web.forms.controls import listing
from paravent.web.forms.declared import DeclaredForm

CAST_CHOSEN = "cast-chosen"  # sent by the page itself, where no tick then means nobody


def start_form(visit: Visit, question: Question) -> DeclaredForm:
    kind, query = question.kind, visit.request.GET.copy()
    if kind.cast_field and not {kind.cast_field, CAST_CHOSEN} & query.keys():
        query.setlist(kind.cast_field, usual_cast(question))
    offer = visit.offer(kind.start)
    form = DeclaredForm(visit, offer, query, only=offer.specs.keys() - {"name"})
    form.specs = dict(sorted(form.specs.items(), key=lambda item: not item[1].required))
    # The real form leaves out whoever is already fighting, but they may be asked about.
    lists = [name for name, spec in form.specs.items() if spec.many and spec.target in visit.system.sheets]
    for name in lists:
        offered = form.offer.field(name)
        form.fields[name].widget.choices = listing(offered, [option.value for option in offered.options])
    form.folded = [name for name in lists if name != kind.cast_field]
    return form


def is_filled(form: DeclaredForm, kind: type[Forecaster]) -> bool:
    return all(form.data.get(name) for name, spec in form.specs.items() if spec.required or name == kind.cast_field)
