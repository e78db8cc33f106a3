"""Starting Python takes seconds, so a test that needs it tries many answers in one tab."""

import re
import time

import lxml.html
import numpy as np
import pytest
from playwright.sync_api import expect

from classroom.problems import find_problem, find_set, judge
from classroom.problems.kinds import Function
from coursekit.language import LANGUAGES
from tools.site.practice import runtime, sheets, survey

MAE = "def my_mae(y_true, y_pred):\n    return np.abs(y_true - y_pred).{}()"
MARKUP = "<img/src=x/onerror=document.title=1>"
# The keys of Sphinx and Furo are spared, since their scripts would throw.
BLOCK_STORAGE = """Storage.prototype.getItem = Storage.prototype.setItem = key => {
    if (key.includes("practice")) throw new DOMException("blocked", "SecurityError");
}"""
ASK_ALL = """async requests => {
    const verdicts = [];
    for (const request of requests) {
        const {verdict} = await checker.ask({...request, mistakes: [], at: 0}, () => {});
        verdicts.push(verdict);
    }
    return verdicts;
}"""


def form(page, key, round=0):
    return page.locator(f"form[data-problem='{key}'][data-round='{round}']")


def answer(form, typed, status):
    """Give an answer as a learner does, and return the feedback, which must have `status`."""
    if isinstance(typed, str):
        form.locator("[name=answer]").fill(typed)
    else:
        for box in form.locator("[type=checkbox]").all():
            box.uncheck()
        for number in typed:
            form.locator(f"[value='{number}']").check()
    form.locator(".submit").click()
    expect(form).not_to_have_class(re.compile("busy"))
    feedback = form.locator(".feedback")
    assert feedback.get_attribute("data-status") == status, feedback.inner_text()
    return feedback


def written(value):
    """A value as a person types it."""
    parts = np.array(value, dtype=object).ravel()
    return ", ".join(str(part).replace("-", "−") for part in parts)


def forms_in(book):
    pages = map(lxml.html.parse, sorted(book.glob("exercises/*.html")))
    return [dict(form.attrib) for page in pages for form in page.xpath("//form[@data-problem]")]


@pytest.fixture
def page(tab, site):
    page = tab()
    page.goto(f"{site}exercises/02_mae.html")
    return page


def test_each_kind_is_judged_and_all_is_there_after_a_reload(page, site):
    pencil, choice, function = (form(page, key) for key in ("02-2", "02-3", "02-1"))
    started = time.perf_counter()
    feedback = answer(pencil, "22", "wrong")
    loaded = time.perf_counter()
    expect(feedback).to_contain_text("평균이 아니라 합")
    answer(pencil, "22/5", "correct")
    print(f"first answer {loaded - started:.2f} s, second {time.perf_counter() - loaded:.2f} s")
    number, mistake = find_problem("02-3").examples(0)[1]
    expect(answer(choice, [number], "wrong")).to_contain_text(mistake.message)
    choice.get_by_label("400분").check()
    answer(choice, [], "correct")
    answer(function, find_problem("02-1").starter_source(0), "blank")
    answer(function, MAE.format("mean"), "correct")
    answer(function, MAE.format("sum"), "wrong")
    form(page, "02-4").locator("[name=answer]").fill("4, 아직")
    page.locator(".help .more").first.click()

    page.reload()
    expect(pencil.locator("[name=answer]")).to_have_value("22/5")
    expect(pencil.locator(".feedback")).to_contain_text("정답")
    expect(choice.get_by_label("400분")).to_be_checked()
    expect(function.locator("textarea")).to_have_value(MAE.format("sum"))
    expect(form(page, "02-4").locator("[name=answer]")).to_have_value("4, 아직")
    expect(page.locator(".step:visible")).to_have_count(1)
    function.locator(".feedback a").click()
    expect(page.locator(":target h2")).to_contain_text("식과 코드로 옮기기")

    page.goto(f"{site}exercises/00_progress.html")
    expect(page.locator(".solved")).to_have_text("2")
    expect(page.locator(".chip[data-status=wrong]")).to_have_text("02-1")
    expect(page.locator(".recurring")).to_contain_text("평균 대신 합 2번 (02-1, 02-2)")
    page.evaluate("localStorage.setItem('/another/ practice status 02-2/1/0', '\"wrong\"')")
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator(".forget").click()
    expect(page.locator(".solved")).to_have_text("0")
    assert page.evaluate("localStorage.getItem('/another/ practice status 02-2/1/0')")


@pytest.mark.parametrize("edition", LANGUAGES)
def test_every_form_judges_the_reference_and_each_mistake_as_cpython_does(page, book):
    requests, expected = [], []
    for each in forms_in(book):
        problem, seed = find_problem(each["data-problem"]), int(each["data-seed"])
        for index, (example, mistake) in enumerate(problem.examples(seed)):
            typed = written(example)
            if isinstance(problem, Function):
                found = f"find_problem({problem.id!r}).examples(0)[{index}][0]"
                typed = f"from classroom.problems import find_problem\n{problem.name} = {found}"
                typed = typed if mistake else problem.reference_source(seed)
            result = judge(problem, example, seed=seed)
            assert result.mistake == (mistake and mistake.name)
            requests.append({"id": problem.id, "seed": seed, "round": 0, "typed": typed})
            expected.append(result)
    verdicts = page.evaluate(ASK_ALL, requests)
    print(f"{len(requests)} answers to {len({each['id'] for each in requests})} problems")
    for request, verdict, result in zip(requests, verdicts, expected, strict=True):
        assert verdict["status"] == result.status, (request, verdict)
        assert verdict["message"].split("\n")[0] == result.message.split("\n")[0], request
        assert verdict["href"] or not result.see, result.see


@pytest.mark.parametrize("edition", LANGUAGES)
def test_every_choice_and_pencil_problem_has_a_form_and_the_rest_offer_the_notebook(book):
    offered = {each["data-problem"] for each in forms_in(book)}
    left = [problem for problem in survey.candidates() if problem.id not in offered]
    assert offered == runtime.offered(book)
    assert all(isinstance(problem, Function) for problem in left)
    assert len(left) < 0.1 * len(offered)
    sheet = lxml.html.parse(book / "exercises/02_mae.html")
    offers = sheet.xpath("//*[@class='in-notebook']/a[@download]/@href")
    assert offers == ["../colab/02_mae_exercise.ipynb"] * 2


@pytest.mark.parametrize("key", ["19", "24"])
def test_a_mock_exam_neither_marks_nor_hints(book, key):
    exam = find_set(key)
    sheet = lxml.html.parse(book / f"exercises/{exam.stem}.html")
    assert sheet.xpath("//article//a[@download]")
    assert not sheet.xpath("//article//form | //*[@class='step' or @class='solution']")


def test_no_accident_costs_the_next_answer(page):
    function = form(page, "02-1")
    for typed, says in [
        ("def my_mae(y_true, y_pred)\n    return 1", "1번째 줄"),
        ("x = 1\ninput()", "2번째 줄: input()"),
        ("exit()", "SystemExit"),
        ("while True: print('가' * 99)", "출력이 끝나지 않아"),
        ("print('가' * 10**7)", "이하 생략"),
        ("import pandas", "NumPy와"),
        (MAE.format("meen"), "AttributeError"),
        ("def my_mae(a, b): return my_mae(a, b)", "RecursionError"),
        ("np.abs = 3\n" + MAE.format("mean"), "TypeError"),
    ]:
        expect(answer(function, typed, "error")).to_contain_text(says)
        assert len(function.locator(".feedback").inner_text()) < 3000
    answer(function, MAE.format("mean"), "correct")

    function.locator("textarea").fill("def my_mae(a, b):\n    while True: pass")
    function.locator(".submit").click()
    page.locator(".help .more").first.click()
    expect(page.locator(".step").first).to_be_visible()
    expect(function).to_have_class(re.compile("busy"))
    answer(form(page, "02-2"), "4.4", "correct")
    expect(function.locator(".feedback")).to_contain_text("끝나지 않아 멈췄습니다")


def test_markup_stays_text_and_full_storage_costs_nothing_else(page):
    code = f"print('{MARKUP}')\ndef my_mae(a, b): raise ValueError('`</code>{MARKUP}')"
    expect(answer(form(page, "02-2"), MARKUP, "blank")).to_contain_text(MARKUP)
    answer(form(page, "02-1"), code, "error")
    page.reload()
    assert form(page, "02-1").locator(".feedback").inner_text().count(MARKUP) >= 2
    expect(page.locator("form img")).to_have_count(0)

    page.evaluate("""() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }
    }""")
    answer(form(page, "02-4"), "4, 3.2", "correct")
    expect(page.locator(".unsaved")).to_be_visible()
    expect(page.locator("[data-state-of='02-4/1/0']")).to_have_attribute("data-status", "correct")


def test_a_failed_load_can_be_retried_with_storage_blocked(tab, site):
    page = tab()
    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{site}exercises/18_project_churn.html")
    choice = form(page, "18-3")
    right = [int(number) for number in re.findall(r"\d", find_problem("18-3").examples(0)[0][0])]
    page.context.route("**/*.wasm", lambda route: route.abort(), times=1)
    expect(answer(choice, right, "blank")).to_contain_text("불러오지 못했습니다")
    expect(choice.locator(".submit")).to_have_text("다시 시도")
    answer(choice, right, "correct")
    expect(answer(choice, right[:1], "wrong")).to_contain_text("맞는 보기가 더 있습니다")


def test_a_drill_has_its_own_picture_and_leaves_the_problem_alone(page):
    problem, drill = find_problem("02-4"), page.locator(".drill[data-key^='02-4']")
    drill.get_by_text("새 숫자로 연습하기").click()
    drill.get_by_role("button", name="2회").click()
    drill.locator("img:visible").evaluate("image => image.decode()")
    pictures = page.locator(".shown img").evaluate_all("all => all.map(image => image.src)")
    assert len(set(pictures)) == 1 + sheets.ROUNDS
    right, _ = problem.examples(sheets.seeds(problem)[2])[0]
    answer(form(page, "02-4", 2), written(right), "correct")
    expect(page.locator(".chip[data-status=correct]")).to_have_text("2회")


def test_reading_hints_and_solutions_need_no_python(tab, site):
    page, asked = tab(), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}exercises/02_mae.html")
    article, help = page.locator("article"), page.locator(".help").first
    assert str(find_problem("02-4").numbers(0)["orders"]) not in article.inner_text()
    for count in 1, 2, 3:
        help.locator(".more").click()
        expect(help.locator(".step:visible")).to_have_count(count)
    expect(help.locator(".more")).to_be_hidden()
    assert "절댓값이 먼저" not in article.inner_text()
    page.get_by_text("풀이 보기").first.click()
    assert "절댓값이 먼저" in article.inner_text()
    assert not [url for url in asked if url.endswith((".mjs", ".wasm", ".whl", ".zip"))]


def test_tab_indents_and_is_no_trap(page):
    box, keyboard = form(page, "02-1").locator("textarea"), page.keyboard
    box.focus()
    keyboard.press("Tab")  # only passing through
    expect(box).not_to_be_focused()
    box.fill("")
    keyboard.type("if a:\nb\nc")
    keyboard.press("Shift+Tab")
    expect(box).to_have_value("if a:\n    b\nc")
    keyboard.press("Control+a")
    keyboard.press("Tab")
    expect(box).to_have_value("    if a:\n        b\n    c")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(form(page, "02-1").locator(".submit")).to_be_focused()


def test_a_page_opened_from_a_folder_says_how_to_serve_it(tab, book):
    page = tab()
    page.goto((book / "exercises/02_mae.html").as_uri())
    expect(answer(form(page, "02-2"), "4.4", "blank")).to_contain_text("http.server")
