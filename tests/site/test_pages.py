import gzip
import re
from functools import cache
from urllib.parse import unquote, urldefrag, urljoin
from urllib.request import urlopen

import lxml.html
import nbformat
import pytest
from playwright.sync_api import expect

from classroom.problems.translating import HANGUL
from tools.outline import is_folded
from tools.site import contents

PROSE = """article => {
    const copy = article.cloneNode(true);
    copy.querySelectorAll('pre, code, textarea, .formula, .cell_output').forEach(e => e.remove());
    return copy.textContent;
}"""


def each(listing):
    pages = list(contents.in_each_edition(listing))
    ids = [f"{edition}/{contents.docname(page)}" for edition, page in pages]
    return pytest.mark.parametrize(("edition", "source"), pages, ids=ids)


def transferred(reply):
    """Text counts gzipped, as web hosts send it; fonts and pictures count as they are."""
    is_text = reply.headers["content-type"].startswith("text/")
    return len(gzip.compress(reply.body(), 6) if is_text else reply.body())


def address(site, source):
    return f"{site}{contents.docname(source)}.html"


def test_every_link_and_anchor_leads_somewhere_and_every_page_is_reached(site):
    @cache
    def fetch(url):
        with urlopen(url) as reply:
            return lxml.html.parse(reply) if url.endswith(".html") else None

    todo, seen = {f"{site}index.html"}, set()
    while todo:
        seen.add(link := todo.pop())
        url, anchor = urldefrag(link)
        assert url.startswith(site)
        if (page := fetch(url)) is None:
            continue
        if anchor:
            assert page.xpath("//*[@id=$id]", id=unquote(anchor)), link
            continue
        named = page.xpath("//@href | //@src | //@data-film | //form/@action")
        todo |= {
            urljoin(url, name) for name in named if not name.startswith(("https://", "data:"))
        } - seen
    pages = contents.in_each_edition(contents.pages)
    assert {address(site + contents.HOMES[edition], page) for edition, page in pages} <= seen


def test_the_switch_leads_to_the_same_page_in_the_other_language(tab, site):
    page = tab()
    page.goto(f"{site}notebooks/02_mae.html")
    page.get_by_role("link", name="English", exact=True).click()
    expect(page.locator("article h1")).to_contain_text("Lesson 2. MAE")
    page.get_by_role("link", name="한국어", exact=True).click()
    expect(page.locator("article h1")).to_contain_text("2장. MAE")


@pytest.mark.parametrize("edition", ["en"])
def test_the_english_course_shows_no_hangul(book):
    folders = "notebooks", "exercises", "slides"
    for path in (path for name in folders for path in (book / name).rglob("*.html")):
        page = lxml.html.parse(path).getroot()
        for switch in page.find_class("other-edition"):
            switch.drop_tree()
        assert page.get("lang") == "en"
        assert HANGUL.findall(lxml.html.tostring(page, encoding="unicode")) == [], path


@pytest.mark.parametrize("edition", ["en"])
def test_english_search_finds_another_form_of_a_word(tab, site):
    page = tab()
    page.goto(f"{site}search.html?q=medians")
    expect(page.locator(".search a[href^='notebooks/02_mae.html']").first).to_be_visible()


@each(contents.pages)
def test_a_page_fits_a_phone_and_shows_no_markup(tab, site, source):
    page = tab(360, 740)
    page.goto(address(site, source))
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    prose = page.locator("article").evaluate(PROSE)
    assert re.findall(r".{0,20}(?:\*\*|<!--|calc:|\\~|\]\(|\$\$|\$\\).{0,20}", prose) == []
    expect(page.locator("article :is(del, s)")).to_have_count(0)  # two tildes strike nothing out


@each(contents.lessons)
def test_a_lesson_shows_its_text_and_first_figure_within_a_megabyte(tab, site, source):
    """Every body that a first visit receives, until the network is quiet."""
    page, replies = tab(), []
    page.on("response", lambda reply: replies.append(reply))
    page.goto(address(site, source))
    figure = page.locator("article img").first
    if figure.evaluate("image => !image.closest('.explorer')"):
        figure.scroll_into_view_if_needed()
    figure.evaluate("image => { image.loading = 'eager'; return image.decode(); }")
    page.wait_for_load_state("networkidle")
    received = sum(map(transferred, replies))
    print(f"{source.stem}: {received:,} bytes")
    assert received < 1_000_000


@each(contents.lessons)
def test_a_lesson_keeps_its_figures_and_folds_its_drawing_code_and_answers(book, source):
    cells = nbformat.read(source, as_version=4).cells
    page = lxml.html.parse(book / f"{contents.docname(source)}.html")
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    pictures = sum("image/png" in data for data in outputs)
    assert len(page.xpath("//*[contains(@class, 'cell_output')]//img")) >= pictures
    labels = [cell.source.splitlines()[0][2:] for cell in cells if is_folded(cell)]
    assert page.xpath("//summary/p[contains(@class, 'collapsed')]/text()") == labels
    answers = sum(cell.source.count("<details>") for cell in cells)
    assert len(page.xpath("//article//details[not(@open or @class)]")) == answers


@each(lambda: [contents.lessons()[2], contents.exercises()[2]])
def test_a_page_offers_its_notebook_as_one_file(tab, site, source):
    page = tab()
    page.goto(address(site, source))
    with page.expect_download() as download:
        page.locator(".edition a[download]").click()
    offered = nbformat.read(download.value.path(), as_version=4)
    own = nbformat.read(source, as_version=4)
    assert offered.cells[0].source.splitlines()[0] == own.cells[0].source.splitlines()[0]
    assert len(offered.cells) == len(own.cells) + 2  # the note and the cell that unpacks


@pytest.mark.parametrize(("edition", "part"), [("ko", "{}부"), ("en", "Part {}")])
def test_the_navigation_holds_the_lessons_in_order_and_by_part(book, part):
    page = lxml.html.parse(book / "index.html")
    links = page.xpath("//*[@class='sidebar-tree']//a[starts-with(@href, 'notebooks/')]/@href")
    assert links == [f"{contents.docname(lesson)}.html" for lesson in contents.lessons()]
    captions = page.xpath("//*[@class='caption-text']/text()")
    assert [caption.partition(".")[0] for caption in captions[:3]] == [
        part.format(n) for n in "123"
    ]


def test_prose_code_and_formulas_need_no_font_of_the_system(tab, site):
    page = tab()
    page.goto(f"{site}notebooks/06_r2.html")
    page.evaluate("document.fonts.ready")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for selector in "h1", "section > p", ".highlight .s2", ".katex .mathnormal":
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert any(font["isCustomFont"] for font in fonts), selector


@pytest.mark.parametrize(
    ("query", "lesson"),
    [
        ("결정계수", "06_r2"),
        ("결정계수에서는", "06_r2"),
        ("중앙값", "02_mae"),
        ("MAPE가", "05_mape"),
        ("지니 불순도", "10_classification_splits"),
        ("max_depth", "14_overfitting"),
    ],
)
def test_search_finds(tab, site, query, lesson):
    page = tab()
    page.goto(f"{site}index.html")
    page.locator(".sidebar-search").fill(query)
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("곳에서 찾았습니다")
    page.locator(f".search a[href^='notebooks/{lesson}.html']").first.click()
    expect(page.locator("article .highlighted").first).to_be_attached()


def test_search_does_not_find_what_is_not_there(tab, site):
    page = tab()
    page.goto(f"{site}search.html?q=결정맘모스")
    expect(page.locator(".search-summary")).to_contain_text("없습니다")
