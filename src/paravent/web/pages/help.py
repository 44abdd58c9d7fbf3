"""The quick starts, which are also pages of the manual."""

from importlib.resources import files

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from markdown_it import MarkdownIt


def quick_start(request: HttpRequest, reader: str) -> HttpResponse:
    page = files("paravent.web") / "help" / f"{reader}.{get_language()}.md"
    if not page.is_file():
        raise Http404
    html = MarkdownIt("js-default").render(page.read_text(encoding="utf-8"))
    return render(request, "help.html", {"text": mark_safe(html), "reader": reader})
