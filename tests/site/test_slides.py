"""The decks in Chromium. Every slide is measured on its own, as an audience sees it."""

import re
import shutil

import lxml.html
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from coursekit.language import LANGUAGES, tr
from tools.outline import DEEPER, is_folded
from tools.site import contents
from tools.site.slides import decks, rules
from tools.site.spots import spots

SMALLEST = 24  # px, of 720; only the indices and fractions of a formula may be smaller
FAULTS = """smallest => {
    const slide = Reveal.getCurrentSlide(), faults = [];
    const parts = [...slide.querySelectorAll('h1, h2, .body *')]
        .filter(part => !part.closest('svg, .katex *:not(.katex-html, .katex-html > *)'));
    for (const part of parts) {
        const {left, top, right, bottom, width} = part.getBoundingClientRect();
        if (width && (left < 20 || top < 10 || right > 1260 || bottom > 680))
            faults.push(`${part.tagName} leaves the slide`);
        if (parseFloat(getComputedStyle(part).fontSize) < smallest)
            faults.push(`${part.tagName} is small`);
    }
    if (!slide.querySelector('h1, h2').innerText.trim()) faults.push('no title');
    const body = slide.querySelector('.body').cloneNode(true);
    body.querySelectorAll('.fragment').forEach(later => later.remove());
    if (!body.textContent.trim() && !body.querySelector('img, svg')) faults.push('opens blank');
    return faults.map(fault => `${Reveal.getSlidePastCount() + 1}: ${fault}`);
}"""
TOUR = f"""smallest => Reveal.getSlides().flatMap(slide => {{
    const {{h, v}} = Reveal.getIndices(slide);
    Reveal.slide(h, v ?? 0, 99);
    return ({FAULTS})(smallest);
}})"""
PROSE = """bodies => bodies.map(body => {
    const copy = body.cloneNode(true);
    copy.querySelectorAll('pre, code, .formula').forEach(part => part.remove());
    return copy.textContent;
}).join()"""
LESSONS = list(contents.in_each_edition(contents.lessons))
SPOTS = [(lesson, spot) for lesson in contents.lessons() for spot in spots(lesson)]


def opened(page, url):
    page.goto(url)
    page.wait_for_selector(".reveal.ready")
    return page


def deck(tab, top, number="02", **options):
    lesson = next(lesson for lesson in contents.lessons() if lesson.name.startswith(number))
    return opened(tab(1280, 720, **options), top + decks.address(lesson))


def go_to(page, selector):
    page.locator(selector).first.evaluate(
        """part => {
            const {h, v} = Reveal.getIndices(part.closest('.slide'));
            Reveal.slide(h, v ?? 0, -1);
        }"""
    )
    return page.locator("section.slide.present:visible")


def place(page):
    return page.evaluate("Object.values(Reveal.getIndices()).map(n => n ?? -1)")


@pytest.fixture(scope="module")
def carried(built, tmp_path_factory):
    """The three folders that an instructor copies."""
    folder = tmp_path_factory.mktemp("내 USB")
    for name in "slides", "_static", "explorers":
        shutil.copytree(built / name, folder / name)
    return folder


@pytest.mark.parametrize(("edition", "lesson"), LESSONS, ids=lambda v: getattr(v, "stem", v))
def test_every_slide_fits_in_large_type_and_the_deck_lacks_nothing(tab, site, lesson):
    page = deck(tab, site, lesson.name)
    assert page.evaluate(TOUR, SMALLEST) == []

    cells = nbformat.read(lesson, as_version=4).cells
    cells = [cell for cell in cells if "no-slide" not in cell.metadata.get("tags", [])]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    outputs = [out.get("data", {}) for cell in cells for out in cell.get("outputs", [])]
    figures = page.locator(".slide:not(.again) :is(figure, .explorer)")
    assert figures.count() == sum("image/png" in data for data in outputs)
    assert page.locator(".body .katex-display").count() == text.count("$$") // 2
    assert page.locator(".formula:not(:has(.katex))").count() == 0
    assert page.locator(".answer.fragment").count() == text.count(f"<summary>{tr('답 보기')}")
    assert page.locator("section.gate").count() == text.count(f"# {tr(DEEPER)}")
    assert (
        re.findall(r".{0,20}(?:\*\*|calc:|\]\(|\$|`)", page.locator(".body").evaluate_all(PROSE))
        == []
    )
    code = "".join(page.locator("pre.code").all_text_contents())
    assert "use_theme(" not in code
    assert not any(cell.source.splitlines()[0] in code for cell in cells if is_folded(cell))


@pytest.mark.parametrize(("lesson", "spot"), SPOTS, ids=[spot.name for _, spot in SPOTS])
def test_arrow_keys_move_a_slider_and_not_the_deck(tab, book, lesson, spot):
    page = deck(tab, f"{book.as_uri()}/", lesson.name, offline=True)
    slide = go_to(page, f".explorer[data-film$='/{spot.name}.js']")
    expect(slide.locator(".panels svg")).to_have_count(2)
    here, pictures = place(page), set()
    for key in "Home", "ArrowRight", "ArrowUp", "End", "ArrowLeft", "ArrowDown":
        slide.locator("input").first.press(key)
        pictures.add(slide.locator(".panels").inner_html())
        assert place(page) == here
        assert page.evaluate(FAULTS, SMALLEST) == []
    assert len(pictures) > 2
    value = slide.locator("input").first.element_handle()
    before = value.input_value()
    page.keyboard.press("PageDown")  # as a clicker does
    assert place(page) != here
    assert value.input_value() == before


def test_the_speakers_small_preview_splits_a_deck_as_the_projector_does(tab, site):
    address = site + decks.address(SPOTS[-1][0])
    small, large = (opened(tab(*size), address) for size in [(400, 300), (1920, 1080)])
    heights = "parts => parts.map(part => part.offsetHeight)"
    for page in small, large:
        expect(go_to(page, ".explorer").locator(".panels svg")).to_have_count(2)
    assert (
        len(
            {
                tuple(p.locator(".explorer *:not(svg, svg *)").evaluate_all(heights))
                for p in (small, large)
            }
        )
        == 1
    )
    assert small.locator(".body").all_text_contents() == large.locator(".body").all_text_contents()


def test_an_answer_waits_for_a_click(tab, site):
    slide = go_to(deck(tab, site), "section.question")
    expect(slide.locator(".answer")).to_be_hidden()
    slide.get_by_text("답 보기").click()
    expect(slide.locator(".answer")).to_be_visible()


def test_a_deeper_section_is_skipped_or_walked_through(tab, site):
    page = deck(tab, site, "12")
    go_to(page, "section.gate")
    gate = place(page)[0]
    page.keyboard.press("ArrowRight")
    assert place(page)[:2] == [gate + 1, 0]
    go_to(page, "section.gate").get_by_text("들어가기").click()
    inside, seen = page.locator("section.stack.present > section").count(), set()
    for _ in range(4 * inside):
        if place(page)[0] == gate:
            seen.add(place(page)[1])
            expect(page.locator(".stack.present .present mark")).to_have_text("심화")
            page.keyboard.press("ArrowRight")
    assert seen == set(range(1, inside))
    assert place(page)[0] == gate + 1


def test_the_copied_folders_show_a_deck_its_explorer_and_its_notes_offline(browser, carried):
    with browser.new_context(offline=True) as context:
        missed = []
        context.on("requestfailed", lambda request: missed.append(request.url))
        page = context.new_page()
        page.goto((carried / "slides/index.html").as_uri())
        page.get_by_role("link", name="2장. MAE").click()
        page.wait_for_selector(".reveal.ready")
        expect(go_to(page, ".explorer").locator(".panels svg")).to_have_count(2)
        slide = go_to(page, ".notes .katex")
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        notes = popup.value.locator(".speaker-controls-notes .value")
        expect(notes).to_have_text(slide.locator(".notes").text_content())
        expect(notes).to_have_css("font-family", re.compile("^Pretendard"))
        expect(notes.locator(".katex-mathml").first).to_have_css("position", "absolute")
        assert missed == []


def test_a_deck_needs_no_font_of_the_system(tab, site):
    page = deck(tab, site)
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for selector in "h1", ".lead p", ".code .c1", ".output .row", "td", ".body .mathnormal":
        go_to(page, selector)
        page.evaluate("document.body.offsetHeight && document.fonts.ready")
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert {font["isCustomFont"] for font in fonts} == {True}, selector


def test_what_is_too_long_is_split_and_nothing_is_lost(tab, site):
    count = range(1, 41)
    printed = new_output("stream", text="".join(f"<b>출력{n}끝\n" for n in count))
    cells = [
        new_markdown_cell("# 99장. 긴 장\n\n깁니다."),
        new_markdown_cell("## 표\n\n| 열 |\n|--|\n" + "".join(f"| 행{n}끝 |\n" for n in count)),
        new_markdown_cell("## 목록\n\n" + "".join(f"{n}. 항목{n}끝\n" for n in count)),
        new_markdown_cell("## 글\n\n" + " ".join(f"**문장{n}끝**입니다." for n in count)),
        new_code_cell("".join(f"코드{n}끝 = 0\n" for n in count), outputs=[printed]),
    ]
    cells[-1].metadata.tags = ["slide"]
    html = decks.deck(rules.stacks(new_notebook(cells=cells), {}))
    page = tab(1280, 720)
    page.route("**/long.html", lambda route: route.fulfill(body=html, content_type="text/html"))
    opened(page, f"{site}slides/long.html")
    assert page.evaluate(TOUR, SMALLEST) == []
    shown = re.findall(
        r"(?:<b>)?[가-힣]+\d+끝", " ".join(page.locator(".body").all_text_contents())
    )
    kinds = "행", "항목", "문장", "코드", "<b>출력"
    assert shown == [f"{kind}{n}끝" for kind in kinds for n in count]
    assert page.locator("table").count() == page.locator("thead").count() > 1
    assert page.locator("ol").last.evaluate("list => list.start + list.children.length") == 41


@pytest.mark.parametrize("edition", LANGUAGES)
def test_the_index_and_each_lessons_page_link_to_its_deck(book):
    index = lxml.html.parse(book / "slides/index.html")
    assert index.xpath("//li/a/@href") == [f"{lesson.stem}.html" for lesson in contents.lessons()]
    for lesson in contents.lessons():
        page = lxml.html.parse(book / f"{contents.docname(lesson)}.html")
        assert f"../slides/{lesson.stem}.html" in page.xpath("//article//@href")


@pytest.mark.parametrize("edition", LANGUAGES)
def test_the_timetables_lead_to_every_deck(book):
    page = lxml.html.parse(book / "docs" / "instructor.html")
    linked = {link.removeprefix("../") for link in page.xpath("//table//a/@href")}
    assert linked == set(map(decks.address, contents.lessons()))
