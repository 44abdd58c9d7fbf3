"""The suggested figures of a character's form, as it now stands. It reads no sheet and stores nothing."""

from django.http import HttpResponse

from paravent.engine.model.entities import Character
from paravent.engine.model.fields import describe
from paravent.engine.offers.suggestions import suggestions_for
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.declared import prefilled


@seated
def suggestions(visit: Visit) -> HttpResponse:
    typed = prefilled(describe(visit.system.sheets[Character.kind]).values(), visit.request.GET)
    return visit.render("forms/suggestions.html", suggested=suggestions_for(visit.view, typed))
