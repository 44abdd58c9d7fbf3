"""Each game's look: its contrasts, its font, its weight, and the rolls that it stamps."""

import asyncio
import gzip
import re
from itertools import product
from pathlib import Path
from urllib.parse import urljoin

import fontpkg
import pytest
from PIL import ImageFont

import paravent.web
from paravent.web.pages.template_filters import icon
from tests.web.people import Table
from tests.web.sockets import Call, whole_application

WEB = Path(paravent.web.__file__).parent
GAMES = ("epsilon", "gumshoe", "cyber", "extranet")
THEMES = "".join(path.read_text() for path in (WEB / "static/paravent/themes.css", *WEB.glob("games/**/theme.css")))
SURFACES = ("page", "card", "sunk", "tint", "danger-tint")
TEXTS = [
    *product(("ink", "muted", "accent", "title-ink", "danger", "good"), SURFACES),
    ("ink", "line"),
    ("on-accent", "accent"),
    ("card", "danger"),
    ("die-ink", "die"),
]
SHAPES = [*product(("edge", "die-edge"), ("page", "card")), ("fair", "card")]


def variables_of(selector):
    block = re.search(rf"^{re.escape(selector)} {{\n(.*?)^}}", THEMES, re.MULTILINE | re.DOTALL)[1]
    return dict(re.findall(r"--([\w-]+):\s*(.*?);", block, re.DOTALL))


def colour(variables, name, scheme):
    if other := re.fullmatch(r"var\(--([\w-]+)\)", variables[name]):
        return colour(variables, other[1], scheme)
    return re.search(rf"(?:^|--{scheme}, )#(\w{{6}})\b", variables[name])[1]


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        channels = (each / 255 for each in bytes.fromhex(colour))
        red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_contrast_is_measured_as_wcag_does():
    assert (round(contrast("000000", "ffffff")), round(contrast("ffffff", "767676"), 2)) == (21, 4.54)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("look", ["", "contrast", *GAMES])
def test_every_theme_meets_aa_and_the_high_contrast_one_aaa(look, scheme):
    variables = variables_of(":where(:root, [data-look])") | (variables_of(f'[data-look="{look}"]') if look else {})
    needed = dict.fromkeys(TEXTS, 7 if look == "contrast" else 4.5) | dict.fromkeys(SHAPES, 3)
    found = {pair: contrast(*(colour(variables, name, scheme) for name in pair)) for pair in needed}
    assert {pair: round(ratio, 2) for pair, ratio in found.items() if ratio < needed[pair]} == {}


def test_no_stylesheet_needs_ios_17_for_its_colours():
    assert [path.name for path in WEB.rglob("*.css") if "light-dark(" in path.read_text()] == []


def test_each_game_has_a_font_of_its_own_with_the_letters_of_french():
    fonts = dict(re.findall(r'@font-face { font-family: "(.+?)".*url\("\.\./(.+?)"\)', THEMES))
    assert len(fonts) == len(GAMES)
    for family, file in fonts.items():
        font = ImageFont.truetype(fontpkg.path(family).with_name(file), 20)
        missing = bytes(font.getmask("\U0010fffd"))
        letters = "àâæçéèêëîïôœùûüÿ"
        assert [each for each in letters + letters.upper() + "«»’…" if bytes(font.getmask(each)) == missing] == []


def test_every_icon_that_a_template_names_exists():
    for name in {name for path in WEB.rglob("*.html") for name in re.findall(r'{% icon "(.+?)"', path.read_text())}:
        assert icon(name).startswith("<svg")


def looks_in(response):
    return re.findall(r'<(html|a)\b[^>]* data-look="(\w+)"', response.content.decode())


def test_a_campaign_and_its_tile_wear_its_games_look_unless_one_asks_for_high_contrast(table):
    assert looks_in(table.gm.get()) == [("html", "epsilon")]
    assert looks_in(table.gm.get("/")) == [("a", "epsilon")]
    table.gm.post("/prefer", contrast="high")
    assert looks_in(table.gm.get()) == looks_in(table.gm.get("/")) == [("html", "contrast")]
    assert looks_in(table.player("Ada").get()) == [("html", "epsilon")]
    table.gm.post("/prefer", contrast="usual")
    assert looks_in(table.gm.get()) == [("html", "epsilon")]


def stamps_in(response):
    return re.findall(r'class="stamp( unlucky)?">.*?</svg>(.*?)</b>', response.content.decode())


@pytest.mark.parametrize(
    ("dice", "stamps"), [((6, 6, 2), [("", "Baraka")]), ((1, 1), [(" unlucky", "Loose")]), ((6, 5), [])]
)
def test_a_baraka_and_a_loose_are_stamped_in_the_notice_and_the_journal_until_undone(table, faces, dice, stamps):
    ada = table.player("Ada")
    faces(*dice)
    assert stamps_in(ada.tap("do/check", actor=table.id("Ada"), skill="Climbing")) == stamps
    journal = ada.get("table/journal")
    assert stamps_in(journal) == stamps
    assert "".join(f'<i data-face="{face}"></i>' for face in dice) in journal.content.decode()
    table.gm.act("undo")
    assert stamps_in(ada.get("table/journal")) == []


def test_a_loose_is_not_stamped_again_when_its_incident_is_dropped(table):
    table.gm.act("check", actor=table.id("Ada"), skill="Climbing", dice=[1, 1])
    (incident,) = table.entities("prompt")
    table.gm.act("cancel_prompt", prompt=incident.id)
    assert stamps_in(table.gm.get("table/journal")) == [(" unlucky", "Loose")]


def test_the_baraka_of_a_hidden_character_is_stamped_for_the_game_master_alone(table):
    table.gm.act("create", kind="character", values={"name": "Sniper", "npc": True, "hidden": True})
    table.gm.act("check", actor=table.id("Sniper"), skill="Climbing", dice=[6, 6, 2])
    assert stamps_in(table.gm.get("table/journal")) == [("", "Baraka")]
    assert stamps_in(table.player("Ada").get("table/journal")) == []


async def sent(app, address):
    async with Call(app, address, {}, compressed=True) as call:
        parts = [await call.next()]
        while parts[-1].get("more_body"):
            parts.append(await call.next())
    assert call.status == 200, address
    return b"".join(part.get("body", b"") for part in parts), call.headers


async def add_with_what_it_loads(app, address, sizes):
    if address not in sizes:
        body, headers = await sent(app, address)
        sizes[address] = len(body) + sum(len(name) + len(value) + 4 for name, value in headers.raw)
        if address.endswith((".css", ".js")):
            text = (gzip.decompress(body) if "content-encoding" in headers else body).decode()
            for link in re.findall(r'(?:url\(|^import [^"]*)"(.+?)"', text, re.MULTILINE):
                await add_with_what_it_loads(app, urljoin(address, link), sizes)


def test_a_phones_first_load_is_under_300_kb(db, monkeypatch):
    """The high-contrast theme loads the same files, less a stylesheet and a font."""
    app, tables = whole_application(monkeypatch), [Table(game) for game in GAMES]
    pages = [tables[0].gm.get("/")]  # with the tiles, and so the fonts, of all four
    for table in tables:
        player = table.player(table.campaign.seats.filter(is_gm=False).first().name)
        pages += [each.client.get(each.address(""), follow=True) for each in (table.gm, player)]
        pages.append(player.get("notes"))
    for page in pages:
        sizes = {"page": len(page.content)}
        for address in re.findall(r'"(/static/[^"]+)"', page.content.decode()):
            asyncio.run(add_with_what_it_loads(app, address, sizes))
        assert any(address.endswith(".ttf") for address in sizes)
        assert sum(sizes.values()) < 300_000, page.request["PATH_INFO"]
