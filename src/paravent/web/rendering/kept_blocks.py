"""`{% kept name=value %}…{% endkept %}` is drawn once for the same values, and reads only them and the language."""

from functools import lru_cache

from django.template import Context, Engine, Library, Node, NodeList, Template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.translation import get_language

register = Library()

_PLAIN = (str, int, frozenset, type(None))  # a model is equal to its older self, and yet is drawn otherwise


class _Kept(Node):
    child_nodelists = ()  # it holds no block

    def __init__(self, nodes: NodeList, values: dict[str, FilterExpression]) -> None:
        self.nodes, self.values = nodes, values

    def render(self, context: Context) -> str:
        values = [each.resolve(context) for each in self.values.values()]
        assert context.template
        assert all(isinstance(value, _PLAIN) for value in values), values
        return _drawn(self, context.template.engine, get_language(), *values)


@lru_cache(maxsize=4_000, typed=True)
def _drawn(block: _Kept, engine: Engine, language: str, *values: object) -> str:
    context = Context({"language": language, **dict(zip(block.values, values, strict=True))})
    page = Template("", engine=engine)
    with context.render_context.push_state(page), context.bind_template(page):
        return block.nodes.render(context)


@register.tag
def kept(parser: Parser, token: Token) -> Node:
    values = token_kwargs(token.split_contents()[1:], parser)
    nodes = parser.parse(("endkept",))
    parser.delete_first_token()
    return _Kept(nodes, values)
