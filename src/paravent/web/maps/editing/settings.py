"""A map's name, size, fog and light, for a new one or later."""

from itertools import count
from typing import Any

from django import forms
from django.http import HttpResponse

from paravent.engine.maps.fog.seen_map import seen_maps
from paravent.engine.maps.preparing import USUAL_HEIGHT, USUAL_WIDTH, AddMap, SetMap
from paravent.maps.squares import MOST_SQUARES
from paravent.store.ledger import writing
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.submission import posted
from paravent.web.maps.editing.listing import name_of
from paravent.web.maps.lookups import MapView, existing_map, require_maps
from paravent.web.rendering.responses import go_to, key_of, say, say_lazily, way_back, words
from paravent.web.table.buttons import dangers_in_words


def _one_of(label: str, name: str, *values: str) -> forms.ChoiceField:
    choices = [(value, say_lazily(f"map.editor.{name}.{value}")) for value in values]
    return forms.ChoiceField(label=say_lazily(label), choices=choices, widget=forms.RadioSelect)


class SettingsForm(forms.Form):
    name = forms.CharField(label=say_lazily("page.maps.name"), max_length=60)
    width = forms.IntegerField(label=say_lazily("page.maps.width"), min_value=2, max_value=MOST_SQUARES)
    height = forms.IntegerField(label=say_lazily("page.maps.height"), min_value=2, max_value=MOST_SQUARES)
    fog = _one_of("page.maps.fog", "fog", "own", "team", "off")
    light = _one_of("page.maps.light", "light", "lit", "unlit")

    def __init__(self, visit: Visit, **initial: Any) -> None:
        super().__init__(posted(visit), initial=initial)
        for field in self.fields.values():
            field.show_hidden_initial = True  # what another tab has changed meanwhile is not changed back

    def show(self, refusal: Refusal) -> None:
        beside = refusal.field in self.fields
        self.add_error(refusal.field if beside else None, words(refusal.cause if beside else refusal.message))


@gm_only
def new_map(visit: Visit) -> HttpResponse:
    require_maps(visit)
    taken = {name for _, name in seen_maps(visit.view)}
    names = (say("page.maps.numbered", number=number) for number in count(len(taken) + 1))
    name = next(name for name in names if name not in taken)
    form = SettingsForm(visit, name=name, width=USUAL_WIDTH, height=USUAL_HEIGHT, fog="own", light="lit")
    if form.is_valid():
        try:
            writing.act(visit.seat, AddMap.read(form.cleaned_data), key_of(visit.request))
        except Refusal as refusal:
            form.show(refusal)
        else:
            maps = seen_maps(Visit(visit.request, visit.seat).view)
            return go_to(visit.request, visit.url("map-editor", maps[-1][0]) if maps else visit.url("maps"))
    return visit.render("maps/editing/settings.html", 422 if form.is_bound else 200, form=form, back=visit.url("maps"))


@gm_only
def map_settings(visit: Visit, id: str) -> HttpResponse:
    ground = existing_map(visit, id)
    light = "unlit" if ground.unlit else "lit"
    name = name_of(ground)
    form = SettingsForm(visit, name=name, width=ground.width, height=ground.height, fog=ground.fog, light=light)
    back, peril = way_back(visit.request, visit.url("map-editor", id)), ""
    if form.is_valid():
        try:
            peril = _save_once_warned(visit, ground, form)
        except Refusal as refusal:
            form.show(refusal)
        if not (peril or form.errors):
            return go_to(visit.request, back)
    context = {"form": form, "ground": ground, "name": name, "back": back, "peril": peril}
    return visit.render("maps/editing/settings.html", 422 if form.is_bound else 200, **context)


def _save_once_warned(visit: Visit, ground: MapView, form: SettingsForm) -> str:
    """Gives the warning, if the sender has yet to read it."""
    if not (changed := {name: form.cleaned_data[name] for name in form.changed_data}):
        return ""
    action, offer = SetMap.read({"map": ground.id, **changed}), visit.offer(SetMap, map=ground.id, **changed)
    warnings = [dangers_in_words(offer)]
    if changed.keys() & {"width", "height"} and ground.plan:
        warnings.append(say("page.maps.picture-resized"))
    if (peril := " ".join(warnings).strip()) not in ("", visit.request.POST.get("warned")):
        return peril
    writing.act(visit.seat, action, key_of(visit.request))
    return ""
