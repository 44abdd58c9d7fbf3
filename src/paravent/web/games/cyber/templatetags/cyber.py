"""What a sheet's page shows besides the sheet itself."""

from django import template

from paravent.web.games.cyber.creature_sheet import kit

register = template.Library()
register.simple_tag(kit, name="kit_of")
