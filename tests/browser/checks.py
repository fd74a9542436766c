from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe

AXE_SCRIPT = Axe().axe_script
SIZES = [(1024, 600), (1366, 650), (768, 950), (360, 640)]
OPTIONS = {
    "resultTypes": ["violations"],
    "rules": {"target-size": {"enabled": True}},  # From WCAG 2.2, and off unless asked for.
    "preload": False,  # It would copy stylesheets into the page, which the CSP forbids.
}
MISFITS = """() => [...document.querySelectorAll("a, button, .plaque, .bubble, .who")]
    .filter((part) => part.checkVisibility())
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const room = [box.left, box.top, innerWidth - box.right, innerHeight - box.bottom];
        const isOutside = Math.min(...room) < 0;
        const isSmall = part.matches("a, button") && Math.min(box.width, box.height) < 48;
        const spills = part.matches(".plaque") && part.scrollWidth > part.clientWidth;
        return isOutside || isSmall || spills;
    })
    .map((part) => part.outerHTML.slice(0, 80))"""


def check(page):
    """Run axe. Its script is large and its report larger, so neither is sent without need."""
    if not page.evaluate("'axe' in window"):
        tools = page.context.new_cdp_session(page)
        tools.send("Runtime.evaluate", {"expression": AXE_SCRIPT})
        tools.detach()
    run = "options => axe.run(options).then(({ violations }) => ({ violations }))"
    results = AxeResults(page.evaluate(run, OPTIONS))
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def check_pages(page, *addresses):
    """With axe, and for sideways scrolling at the width of a screen zoomed to 400 %."""
    for address in addresses:
        page.set_viewport_size({"width": 1024, "height": 600})
        page.goto(address)
        page.evaluate("scrollTo(0, 1e6)")  # Where a sticky row of buttons covers nothing.
        check(page)
        page.set_viewport_size({"width": 320, "height": 600})
        settle(page)  # A hand of cards is fitted to its room by a script.
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address


def settle(page):
    """Lets the page answer a change of size."""
    page.evaluate("new Promise((wake) => requestAnimationFrame(() => requestAnimationFrame(wake)))")


def misfits(page):
    """What is off the screen, too small to tap, or spilling out of its box."""
    settle(page)
    scrolls = page.evaluate("document.documentElement.scrollHeight > innerHeight")
    return page.evaluate(MISFITS) + ["the page scrolls"] * scrolls
