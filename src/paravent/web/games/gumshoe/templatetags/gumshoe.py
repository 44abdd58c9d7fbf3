"""What the game adds to a sheet's summary, and to a scene."""

from django import template

from paravent.web.games.gumshoe.agent import states
from paravent.web.games.gumshoe.case_file import filed_clues
from paravent.web.games.gumshoe.clues import clue_rows, missing_by_scene

register = template.Library()
register.simple_tag(states, name="states_of")
register.simple_tag(clue_rows)
register.simple_tag(missing_by_scene)
register.simple_tag(filed_clues)
