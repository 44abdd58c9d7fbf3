"""What a sheet's summary shows besides the sheet itself."""

from django import template

from paravent.web.games.gumshoe.agent import states

register = template.Library()
register.simple_tag(states, name="states_of")
