"""A bundle and its portraits as one JSON text, for a character's file and for a library's item alike."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any, NamedTuple

from paravent.story.bundles.bundle import MOST_CHARACTERS, Bundle, upgraded
from paravent.text.message import Refusal, message

FORMAT = "paravent-bundle"
FILE_MEGABYTES = 1


class Document(NamedTuple):
    bundle: Bundle
    pictures: Mapping[str, bytes]  # by the key that a character gives as its portrait


def renamed_portraits(bundle: Bundle, names: Mapping[str, str]) -> Bundle:
    characters = (each.changed({"portrait": names.get(each.portrait, "")}) for each in bundle.characters)
    return bundle.changed({"characters": tuple(characters)})


def written(document: Document) -> str:
    pictures = {key: b64encode(data).decode() for key, data in document.pictures.items()}
    content = document.bundle.model_dump(mode="json", exclude_defaults=True) | {"pictures": pictures}
    return json.dumps({"format": FORMAT, "version": Bundle.version()} | content, ensure_ascii=False, indent=1) + "\n"


def read(text: str | bytes) -> Document:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("bundle.refused.unreadable") from None
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise Refusal("bundle.refused.unreadable")
    if type(version := content.pop("version", None)) is not int or version < 1:
        raise _damaged("version")
    content = upgraded(Bundle, version, content)
    pictures = _pictures(content.pop("pictures", {}))
    try:
        bundle = Bundle.read(content)
    except Refusal as refusal:
        raise Refusal("bundle.refused.damaged", cause=refusal.message) from None
    if {each.portrait for each in bundle.characters} - {""} != pictures.keys():
        raise _damaged("pictures")
    return Document(bundle, pictures)


def read_character_file(data: bytes) -> Document:
    if len(data) > FILE_MEGABYTES * 10**6:
        raise Refusal("bundle.refused.too-large", megabytes=FILE_MEGABYTES)
    bundle = (document := read(data)).bundle
    if len(bundle.characters) != 1 or bundle.settings or bundle.changed_rows:
        raise Refusal("bundle.refused.not-one-character")
    return document


def _pictures(encoded: Any) -> dict[str, bytes]:
    if not isinstance(encoded, dict) or len(encoded) > MOST_CHARACTERS:
        raise _damaged("pictures")
    try:
        return {key: b64decode(text, validate=True) for key, text in encoded.items()}
    except (TypeError, ValueError):
        raise _damaged("pictures") from None


def _damaged(part: str) -> Refusal:
    return Refusal("bundle.refused.damaged", cause=message("input.field", field=part, cause=message("input.invalid")))
