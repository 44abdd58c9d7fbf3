"""Users' Markdown, with no raw HTML, no script address and no picture from another host.

`[[name]]` and `[[name|words]]` link to a note or a sheet, and `![title](attachment:ID)` shows a file.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import NamedTuple, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from paravent.engine.model.seats import Id
from paravent.story.passages import separate

# Gives the address of a link's name, or of a file's id. With none, only the words are written.
Locator: TypeAlias = Callable[[str], str | None]

FILE_SCHEME = "attachment:"

_ADDRESS = re.compile(rf"https?://|mailto:|{FILE_SCHEME}[\w-]{{1,80}}$", re.IGNORECASE | re.ASCII)
_NAMED_LINK = re.compile(r"\[\[([^\[\]|\n]{1,80})(?:\|([^\[\]\n]{1,300}))?\]\]")
_DEEPEST = 14
_MOST_CELLS = 20_000


class Mentioned(NamedTuple):
    names: tuple[str, ...]
    files: tuple[Id, ...]


class _Parser(MarkdownIt):
    def __init__(self, *, tables: bool) -> None:
        super().__init__("js-default", {"breaks": True, "maxNesting": _DEEPEST + 2})
        # A long address that is defined once and cited a thousand times would make a page of many megabytes.
        self.disable(["reference"] if tables else ["reference", "table"])
        self.block.ruler.before("code", "too_deep", _too_deep)
        self.inline.ruler.before("link", "named_link", _named_link)

    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url))


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """At its own limit, markdown-it would drop all the rest of the text."""
    return state.level >= _DEEPEST and paragraph(state, start, end, silent)


def _named_link(state: StateInline, silent: bool) -> bool:
    found = _NAMED_LINK.match(state.src, state.pos, state.posMax)
    if not (found and found[1].strip()):
        return False
    if not silent:
        token = state.push("named_link", "", 0)
        token.info, token.content = found[1].strip(), (found[2] or "").strip() or found[1].strip()
    state.pos = found.end()
    return True


_WITH_TABLES, _WITHOUT_TABLES = _Parser(tables=True), _Parser(tables=False)


def parse(text: str, *, passages: bool = False) -> list[Token]:
    """markdown-it's tokens, and three of ours. The game master's passages are left out unless they are asked for.

    `passage_open` and `passage_close` frame one. A `named_link` has its name in `info` and its words in `content`.
    """
    body = separate(text)
    parser, tokens = _parser_for(text if passages else body.text), []
    for part, is_passage in body.parts() if passages else [(body.text, False)]:
        inner = parser.parse(part)
        framed = [Token("passage_open", "div", 1), *inner, Token("passage_close", "div", -1)]
        tokens += framed if is_passage else inner
    return tokens


def _parser_for(text: str) -> _Parser:
    """A short row is filled out with cells, so a wide heading over many rows would make millions."""
    cells = 0
    for block in text.split("\n\n"):
        lines = block.split("\n")
        cells += len(lines) * max(line.count("|") for line in lines)
    return _WITH_TABLES if cells <= _MOST_CELLS else _WITHOUT_TABLES


def file_of(token: Token) -> Id:
    """The attachment that an image or a link names, if it names one."""
    address = _address_of(token)
    return address[len(FILE_SCHEME) :] if address.lower().startswith(FILE_SCHEME) else ""


def _address_of(token: Token) -> str:
    return str(token.attrs.get("src") or token.attrs.get("href") or "")


def mentioned(text: str) -> Mentioned:
    """Outside the game master's passages."""
    tokens = [child for token in parse(text) for child in token.children or ()]
    names = (token.info for token in tokens if token.type == "named_link")
    return Mentioned(tuple(dict.fromkeys(names)), tuple(dict.fromkeys(filter(None, map(file_of, tokens)))))


def plain_words(text: str) -> str:
    """What a player sees of it, with a line for each paragraph."""
    blocks = (token for token in parse(text) if token.content)
    return "\n".join(words_of(token.children or [token]).strip() for token in blocks)


def words_of(tokens: Iterable[Token]) -> str:
    return "".join(
        "\n" if token.type.endswith("break") else words_of(token.children) if token.children else token.content
        for token in tokens
    )


def to_html(
    text: str, *, link: Locator, file: Locator, passage_title: str = "", keeps: Callable[[str], bool] = bool
) -> str:
    """The game master's passages are written only if they are given a title. `keeps` sorts typed addresses."""
    tokens = parse(text, passages=bool(passage_title))
    for token in tokens:
        if token.children:
            token.children = list(_located(token.children, link, file, keeps))
        elif token.type == "passage_open":
            token.type, token.content = "html_block", f'<div class="passage"><b>{escape(passage_title)}</b>'
        elif token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # the page has its own h1
        elif style := token.attrs.pop("style", ""):  # the pages' content policy allows none
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    return str(_WITH_TABLES.renderer.render(tokens, _WITH_TABLES.options, {}))


def _located(tokens: list[Token], link: Locator, file: Locator, keeps: Callable[[str], bool]) -> Iterator[Token]:
    """Links and pictures become HTML. Within a link, no other is made."""
    closings: list[str] = []
    for token in tokens:
        id, words = file_of(token), escape(words_of([token]))
        address = link(token.info) if token.type == "named_link" else file(id) if id else _address_of(token)
        outside = not id and token.type != "named_link"
        is_linked = address and not closings and (not outside or keeps(address))
        opening = _anchor(address, outside=outside) if address and is_linked else ""
        closing = "</a>" if opening else ""
        if token.type == "link_open":
            closings.append(closing)
            yield _html(opening)
        elif token.type == "link_close":
            yield _html(closings.pop())
        elif token.type == "image" and id and address:
            yield _html(f'<img src="{escape(address)}" alt="{words}">')
        elif token.type in ("image", "named_link"):
            yield _html(opening + (words or escape(address or "")) + closing)
        else:
            yield token


def _anchor(address: str, *, outside: bool) -> str:
    return f'<a href="{escape(address)}"' + (' rel="noreferrer nofollow">' if outside else ">")


def _html(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)
