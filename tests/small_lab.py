"""A small map with no fog in place of the cyberpunk demo's, for tests that count squares."""

_STROKES = [
    ("walls", "E1", "E4"),
    ("walls", "E8", "E10"),
    ("walls", "K4", "N4"),
    ("cover", "H7", "H8"),
    ("dark", "K1", "N3"),
    ("exits", "A9", "A10"),
]
_PLACES = {"Ines": "C6", "Kader": "D5", "Vigile": "I5", "Cheffe de poste": "M8"}


def in_small_lab(table):
    _redraw(table.gm.act, table.id)
    return table


def move_to_small_lab(remote):
    _redraw(remote.act, remote.id)


def _redraw(act, id_of):
    act("remove_map")
    act("set_map", width=14, height=10)
    for layer, start, end in _STROKES:
        act("draw", layer=layer, start=start, end=end)
    for name, square in _PLACES.items():
        act("place", target=id_of(name), at=square)
