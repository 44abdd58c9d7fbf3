"""The Django apps that hold templates, words and static files: ours, and the package of each game's screens."""

from importlib.metadata import entry_points

SCREENS_GROUP = "paravent.screens"


def page_apps() -> list[str]:
    games = (entry.module.rpartition(".")[0] for entry in entry_points(group=SCREENS_GROUP))
    return ["paravent.web", "paravent.web.story", "paravent.web.maps", *games]
