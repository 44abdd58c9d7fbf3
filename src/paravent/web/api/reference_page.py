"""The OpenAPI description as a page. Swagger's styles hold data: images, which our content policy refuses."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase
from ninja.openapi.schema import OpenAPISchema

from paravent.engine.model.base import Data


class DescribedOnce(NinjaAPI):
    """Anyone may ask for the description, which is slow to work out and never changes."""

    @cached_property
    def _description(self) -> OpenAPISchema:
        return super().get_openapi_schema()

    def get_openapi_schema(self, **_: Any) -> OpenAPISchema:
        return self._description


class PlainPage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        description = api.get_openapi_schema()
        routes = [
            _route(method, path, operation)
            for path, operations in description["paths"].items()
            for method, operation in operations.items()
        ]
        shapes = {name: _fields(schema) for name, schema in description["components"]["schemas"].items()}
        return render(request, "api.html", {"routes": routes, "shapes": shapes})


def _route(method: str, path: str, operation: Data) -> Data:
    answers: dict[str, list[int]] = {}
    for status, response in sorted(operation["responses"].items()):
        answers.setdefault(_carried(response), []).append(status)
    return {
        "method": method.upper(),
        "path": path,
        "about": operation.get("description", ""),
        "parameters": [each for each in operation["parameters"] if each["in"] != "path"],
        "body": _carried(operation["requestBody"]) if "requestBody" in operation else "",
        "answers": answers,
    }


def _carried(body: Data) -> str:
    return _type(body["content"]["application/json"]["schema"])


def _fields(schema: Data) -> list[tuple[str, str, str]]:
    return [(name, _type(field), field.get("description", "")) for name, field in schema["properties"].items()]


def _type(schema: Data) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    return f"{_type(schema['items'])}[]" if "items" in schema else str(schema.get("type", "any"))
