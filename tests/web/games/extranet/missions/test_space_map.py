"""Names on the map of a space fight."""

from itertools import combinations
from types import SimpleNamespace

import pytest

from paravent.systems.extranet.space.geometry import Pose
from paravent.web.games.extranet.missions.space_map import chart_of

NAMES = ("Faucon", "Vautour des sables", "Charognard", "Mouette rieuse")


@pytest.mark.parametrize(("across", "down"), [(300, 0), (0, 300), (250, 250), (0, 0), (3_000, 0)])
def test_names_are_clear_of_one_another_and_on_the_map(across, down):
    ships = [SimpleNamespace(name=name, pose=Pose(n * across, n * down, 0)) for n, name in enumerate(NAMES)]
    chart = chart_of([SimpleNamespace(ship=ship) for ship in ships])
    boxes = [box for _, box in chart.labels]
    for one, other in combinations(boxes, 2):
        assert 2 * abs(one.x - other.x) >= one.width + other.width or abs(one.y - other.y) >= chart.letters
    for box in boxes:
        assert chart.left <= box.x - box.width // 2 < box.x + box.width // 2 <= chart.left + chart.width
        assert chart.top < box.y < chart.top + chart.height
