"""What axe-core holds against a page."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.table import at_rest

_RUN = """async (options) => (await axe.run({ resultTypes: ["violations"], preload: false, ...options })).violations
    .flatMap(({ id, nodes }) => nodes
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary.replace(/\\s+/g, " ")}`))"""
_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}


def serious_faults(page):
    """The serious and critical faults of the page as it stands, unfolded, in the light theme and the dark one."""
    # Evaluated by the browser's debugger, so that the page keeps its content policy.
    page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    at_rest(page)
    page.locator("main details").evaluate_all("found => found.forEach(details => details.open = true)")
    faults = []
    for theme, options in (("dark", _COLOURS), ("light", {})):
        page.emulate_media(color_scheme=theme)
        faults += [f"{page.url} ({theme}) {fault}" for fault in page.evaluate(_RUN, options)]
    return faults
