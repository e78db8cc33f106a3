"""Each explorer of the book against the notebook's own widget."""

import random
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tools.site import contents
from tools.site.spots import live, spots

LESSONS = contents.in_each_edition(contents.lessons)
EVERY = [(edition, lesson, spot) for edition, lesson in LESSONS for spot in spots(lesson)]
SPOTS = [(lesson, spot) for edition, lesson, spot in EVERY if edition == "ko"]
SET = """(box, indices) => box.querySelectorAll('input').forEach((slider, n) => {
    slider.value = indices[n];
    slider.dispatchEvent(new Event('input', {bubbles: true}));
})"""


def opened(page, top, lesson, spot):
    page.goto(f"{top}{contents.docname(lesson)}.html")
    box = page.locator(f".explorer[data-film$='/{spot.name}.js']")
    box.scroll_into_view_if_needed()
    expect(box.locator("svg")).to_have_count(2)
    return box


def coarse(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB").resize((172, 74)), dtype=float)


@pytest.mark.parametrize(
    ("edition", "lesson", "spot"), EVERY, ids=[f"{e}/{spot.name}" for e, _, spot in EVERY]
)
def test_numbers_and_pictures_follow_the_notebook(tab, site, lesson, spot):
    widget, box = live(spot), opened(tab(), site, lesson, spot)
    assert box.locator("output").text_content() == spot.line
    positions = list(product(*(range(len(slider.options)) for slider in widget.sliders)))
    between = random.Random(0).sample(positions, min(15, len(positions)))
    middle, pictures = positions[len(positions) // 2], []
    for position in [*between, positions[0], middle, positions[-1]]:
        for slider, index in zip(widget.sliders, position, strict=True):
            slider.index = index
        box.evaluate(SET, list(position))
        assert box.locator("output").text_content() == widget.readout.value
        assert box.locator(".stop").all_text_contents() == [s.label for s in widget.sliders]
        if position in (positions[0], middle):
            pictures.append((box.locator(".panels").screenshot(), widget.image.value))
    # What changes between two positions on the page is what changes in the notebook.
    ours, theirs = np.diff([list(map(coarse, pair)) for pair in pictures[-2:]], axis=0)[0]
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.8


def test_keys_move_an_explorer_opened_from_the_folder(tab, book):
    lesson, spot = SPOTS[0]
    box = opened(tab(offline=True), f"{book.as_uri()}/", lesson, spot)
    picture = box.locator(".panels").inner_html()
    box.locator("input").first.press("ArrowRight")
    expect(box.locator("output")).not_to_have_text(spot.line)
    assert box.locator(".panels").inner_html() != picture
    box.locator("input").first.press("ArrowLeft")
    expect(box.locator("output")).to_have_text(spot.line)


def test_a_finger_moves_an_explorer_on_a_phone(tab, site):
    lesson, spot = SPOTS[0]
    page = tab(360, 740, has_touch=True, is_mobile=True)
    box = opened(page, site, lesson, spot)
    box.locator("input").first.tap(position={"x": 20, "y": 15})
    expect(box.locator("output")).not_to_have_text(spot.line)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_lost_connection_is_said_and_the_stored_picture_stays(tab, site):
    page = tab()
    page.route("**/explorers/*.js", lambda route: route.abort())
    page.goto(f"{site}{contents.docname(SPOTS[0][0])}.html")
    box = page.locator(".explorer").first
    box.scroll_into_view_if_needed()
    expect(box).to_contain_text("불러오지 못했습니다")
    expect(box.locator("img")).to_be_visible()
