"""Whatever a map's file holds, it is read or refused in words, and soon."""

import json
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import strategies as st

from fuzz.test_readers import answered, fuzzed, places
from paravent.maps.files.prepared import Folder
from paravent.maps.files.preparing import prepare
from tests.maps.files.samples import picture, points, uvtt

LIGHTS = {"lights": [{"position": {"x": 1, "y": 1}, "range": 3}], "environment": {"ambient_light": "ff101010"}}
SAMPLE = uvtt(objects_line_of_sight=[points((-1, 1), (1.5, 2), (9, 9))], **LIGHTS)
VALUES = [None, True, "", "é", "3", "AAAA", [], [[]], {}, {"x": 1}, 0, -1, 0.001, 1.02, 100, 1e-320, 1e6, 10**400]
VALUES += [-0.004, 6.004, float("nan"), float("inf")]
FILES = [SAMPLE, *(picture(format=format) for format in ("PNG", "JPEG", "WEBP", "GIF"))]


def prepared(data):
    with TemporaryDirectory() as path, answered():
        (folder := Folder(Path(path))).sent.write_bytes(data)
        prepare(folder, lambda share: None)


@fuzzed(st.integers(0, 2**32).map(Random), 1_000)
def test_maps_with_odd_values(random):
    document = json.loads(SAMPLE)
    for holder, key, _ in random.sample(list(places(document)), random.randint(1, 3)):
        holder[key] = random.choice(VALUES)
    prepared(json.dumps(document).encode())


@fuzzed(st.tuples(st.sampled_from(FILES), st.integers(0, 900), st.binary(max_size=4), st.integers(0, 4)), 1_000)
def test_maps_and_pictures_with_damaged_bytes(damage):
    data, at, noise, lost = damage
    prepared(data[:at] + noise + data[at + lost :])
