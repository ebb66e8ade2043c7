"""The page and every page of the manual, as axe-core judges them."""

from tab import ROOT, SITE, Tab

AXE = ROOT / "arena/web/node_modules/axe-core/axe.min.js"
FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => `${id}, ${nodes.length} times: ${nodes[0].target}`,
)"""


def faults(page):
    page.evaluate(AXE.read_text())
    return page.evaluate(FAULTS)


def test_the_page_passes(site, profile):
    assert faults(Tab(profile(), f"{site}#editor").page) == []


def test_the_manual_passes(site, profile):
    page = profile(viewport={"width": 1200, "height": 800}).new_page()
    found = {}
    # toc.html is only the frame that has the contents when scripts are off.
    for name in sorted(
        {str(path.relative_to(SITE / "manual")) for path in (SITE / "manual").rglob("*.html")}
        - {"toc.html", "404.html"}
    ):
        page.goto(f"{site}manual/{name}")
        found[name] = faults(page)
    assert len(found) > 15
    assert {name: faults for name, faults in found.items() if faults} == {}
