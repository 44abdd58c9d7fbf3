"""What axe-core holds against a page."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.table import at_rest

_RUN = """async ({ within = document, ...options }) =>
    (await axe.run(within, { resultTypes: ["violations"], preload: false, ...options })).violations
    .flatMap(({ id, nodes }) => nodes
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary.replace(/\\s+/g, " ")}`))"""
_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
# axe-core would pass over any text on a backdrop, which is only a faint pattern.
_WEAR = """([theme, look]) => {
    document.documentElement.dataset.theme = theme;
    for (const each of document.querySelectorAll("[data-look]")) {
        each.style.setProperty("--backdrop", "none");
        if (look) each.dataset.look = look;
    }
}"""


def faults_within(page, selector):
    """One quick pass over a part of the page, which it leaves as it is."""
    at_rest(page)
    page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    return page.evaluate(_RUN, {"within": selector})


def serious_faults(page, *, high_contrast=False):
    """The serious and critical faults of the page as it stands, unfolded, in its light theme and its dark one."""
    # Evaluated by the browser's debugger, so that the page keeps its content policy.
    page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    at_rest(page)
    page.locator("main details").evaluate_all("found => found.forEach(details => details.open = true)")
    faults = []
    further = [("dark", "contrast", _COLOURS), ("light", "contrast", _COLOURS)] * high_contrast
    for theme, look, options in (("dark", "", _COLOURS), ("light", "", {}), *further):
        page.evaluate(_WEAR, [theme, look])
        faults += [f"{page.url} {look}({theme}) {fault}" for fault in page.evaluate(_RUN, options)]
    return faults
