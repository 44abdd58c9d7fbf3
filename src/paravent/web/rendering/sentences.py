"""The pages' own sentences, filled in as the rules' messages are: with French elision, and thousands set apart."""

import re
from collections.abc import Mapping
from typing import Any

from django import template
from django.template.base import Node, Parser, Token, render_value_in_context
from django.templatetags import i18n
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as translated
from django.utils.translation import ngettext as translated_for_count

from paravent.text import french
from paravent.text.numbers import grouped, is_quantity

register = template.Library()

_PLACE = re.compile(r"%\((\w+)\)s")


def filled(sentence: str, values: Mapping[str, Any]) -> str:
    """In place of `sentence % values`."""
    language, (before, *rest), words = get_language(), _PLACE.split(sentence), ""
    for name, after in zip(rest[::2], rest[1::2], strict=True):
        value = grouped(values[name], language) if _is_amount(name, values[name]) else str(values[name])
        if language == "fr":
            before, value = french.joined(before, value)
        words, before = words + before.replace("%%", "%") + value, after
    return words + before.replace("%%", "%")


def _is_amount(name: str, value: Any) -> bool:
    return type(value) is int and is_quantity(name)


class _Sentence(Node):
    def __init__(self, parsed: i18n.BlockTranslateNode) -> None:
        self._parsed: Any = parsed

    def render(self, context: template.Context) -> str:
        parsed = self._parsed
        singular, names = parsed.render_token_list(parsed.singular)
        with context.push({name: value.resolve(context) for name, value in parsed.extra_context.items()}):
            if parsed.plural:
                context[parsed.countervar] = count = parsed.counter.resolve(context)
                plural, more = parsed.render_token_list(parsed.plural)
                sentence, names = translated_for_count(singular, plural, count), names + more
            else:
                sentence = translated(singular)
            values = {name: context.get(name, "") for name in names}
        shown = {k: v if _is_amount(k, v) else render_value_in_context(v, context) for k, v in values.items()}
        words = mark_safe(filled(sentence, shown))
        if not parsed.asvar:
            return words
        context[parsed.asvar] = words
        return ""


@register.tag
def blocktranslate(parser: Parser, token: Token) -> Node:
    """Django's tag, without its `context` option."""
    return _Sentence(i18n.do_block_translate(parser, token))
