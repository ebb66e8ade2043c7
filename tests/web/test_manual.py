"""The site's manual: that it is whole, and that each link opens the very battle that its text describes."""

import html
import json
import re
import shlex

from playwright.sync_api import expect
from tab import ROOT, SHOTS, SITE, corelife, verdict

MANUAL = SITE / "manual"
BATTLE_LINK = re.compile(r'<a href="[./]*index\.html(#battle[^"]+)"(?: title="([^"]+)")?>(.*?)</a>')
FENCE = re.compile(r'<code class="language-(\w+)">(.*?)</code>', re.DOTALL)


def pages():
    return sorted(page for page in MANUAL.rglob("*.html") if page.stem != "404")


def test_it_has_every_page_in_its_contents_and_no_broken_link():
    contents = (MANUAL / "toc.html").read_text()
    for source in (ROOT / "docs").rglob("*.md"):
        assert f'href="{source.relative_to(ROOT / "docs").with_suffix(".html")}"' in contents
    for page in pages():
        text = page.read_text()
        assert text.count('class="language-cl"') == text.count(">Run it alone<"), page
        for target in re.findall(r'(?:href|src)="([^"#:]+)(?:#[^"]*)?"', text):
            assert (page.parent / target).exists(), (page, target)


def fought(*arguments, cwd=ROOT):
    return json.loads(corelife("battle", *arguments, "--json", cwd=cwd))


def names(battle):
    return [warrior["name"] for warrior in battle["warriors"]]


def kind_of_checked_link(link, fences, folder):
    """Check one link against its words. `fences` has the language and the text of each fence above it."""
    fragment, title, words = link.groups()
    battle = fought(f"http://localhost/{fragment}")
    listings = [text for language, text in fences if language == "cl"]
    if words == "Run it alone":
        (folder / "example.cl").write_text(listings[-1])
        assert battle == fought("example.cl", "--seed", 1, cwd=folder)
    elif words == "Watch this battle":
        for text in listings:
            name = re.search(r"^\.name (.+)", text, re.MULTILINE)
            (folder / f"{name[1].lower() if name else 'unnamed'}.cl").write_text(text)
        command = re.search(r"corelife (?:battle|arena) (.+)", fences[-1][1])[1].replace("--why", "")
        assert battle == fought(*shlex.split(command), cwd=folder)
    else:
        first, words, *second = title.split()
        assert re.sub("</?code>", "", link[3]).lower() in title.lower().split()
        assert sorted(names(battle)) == sorted([first, *second])
        if words == "beats":
            assert [names(battle)[seat] for seat in battle["winners"]] == [first]
            line = link.string[: link.start()].rsplit("<li>", 1)[1]
            assert f".name {first if line.startswith('Beats') else second[0]}\n" in listings[-1]
    return words


def test_each_link_opens_the_battle_that_its_text_describes(tmp_path):
    kinds = set()
    for page in pages():
        text = page.read_text()
        for link in BATTLE_LINK.finditer(text):
            fences = [(language, html.unescape(body)) for language, body in FENCE.findall(text, 0, link.start())]
            kinds.add(kind_of_checked_link(link, fences, tmp_path))
    assert kinds == {"Run it alone", "Watch this battle", "alone", "against", "beats"}


def test_it_opens_on_how_to_play_and_its_links_run_in_the_page(site, profile):
    page = profile().new_page()
    page.goto(f"{site}manual/")
    expect(page.locator("main h1")).to_have_text("How to play")
    expect(page.locator("main")).not_to_contain_text("cargo")
    page.screenshot(path=SHOTS / "manual.png", full_page=True)
    link = page.get_by_title("Gardener beats Bomber").evaluate("link => link.href")
    page.goto(f"{link}&end")
    expect(page.locator("#result")).to_have_text(verdict(link))
    page.goto(f"{site}manual/gallery.html")
    page.get_by_role("link", name="gosper-gun", exact=True).click()
    expect(page.locator("#screen")).to_contain_text("is running")
