"""What a learner calls. What stands behind the calls is in `desk`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from coursekit.language import later, tr

from .checking.display import shell, show
from .checking.result import Result
from .desk import drills, views
from .desk.advice import Misuse, advising
from .desk.dashboard import show_dashboard
from .desk.exam import Sitting
from .desk.folder import link, with_links, working_folder
from .desk.record import Entry, Record
from .desk.setups import mix_up, run_and_show
from .desk.sheet import Sheet, found, names
from .problems import DEFAULT_SEED, Problem, judge
from .problems.problem import reading
from .problems.source import fenced, paragraphs, run_cell

_NOT_GIVEN = object()
NO_ANSWERS = later("아직 실행한 답이 없습니다. 답을 적어 두었다면 그 셀들을 먼저 실행하세요.")

_sheet = Sheet.carried()


@advising('`begin(["02-1", "02-2"])`')
def begin(
    problem_ids: Iterable[str],
    *,
    seed: int = DEFAULT_SEED,
    versions: Mapping[str, int] | None = None,
    hints: bool = True,
    solutions: bool = True,
    solved: bool = False,
    sitting: int = 0,
) -> None:
    """이 노트북의 문제와, 문제의 숫자를 정하는 `seed`를 알립니다. 다시 실행해도 기록은 남습니다.

    `versions`는 개정된 문제가 몇 번째 판인지를 나타냅니다. 적히지 않은 문제는 첫 판입니다.
    `solved`는 진도에 넣지 않는 풀이 노트북이라는 뜻이고, `sitting`은 모의고사의 회차입니다.
    """
    global _sheet
    if _sheet.sealed:
        return
    is_list = isinstance(problem_ids, Iterable) and not isinstance(problem_ids, str)
    if not (is_list and isinstance(versions or {}, Mapping) and type(sitting) is int):
        raise Misuse(tr('`begin`은 `begin(["02-1", "02-2"])`처럼 문제 번호의 리스트를 받습니다.'))
    asked = [p.as_of((versions or {}).get(p.id, 1)) for p in map(found, problem_ids)]
    if (sheet := Sheet(asked, seed, hints, solutions, solved, sitting)) != _sheet:
        _sheet = sheet
    if _sheet.sitting and shell():
        shell().events.register("post_run_cell", _after_cell)
    if _sheet.sitting and sitting:
        views.show_opening(_sheet.sitting)


def _after_cell(_: object) -> None:
    if _sheet.sitting and not (_sheet.sitting.handed_in or _sheet.is_switched):
        _sheet.sitting.look(names())


@advising('`question("02-2")`')
def question(problem_id: str) -> None:
    """과제에서 학생마다 다른 문제를 보여 주고, 그 문제의 준비 코드를 실행합니다."""
    problem, label = _sheet.asked(problem_id), ""
    if sealed := _sheet.sealed:
        from .variants import SHEET_LABEL  # with the roster's code, which only a hand-out needs

        if (number := sealed.number(problem.id, names())) is None:
            show(_sheet.unseen(problem))
            return
        problem = _sheet.shown[problem.id] = sealed.problems[problem.id][number]
        label = tr(SHEET_LABEL).format(number + 1)
    given = problem.given_source(_sheet.seed)
    ran = paragraphs(tr("아래 준비 코드는 방금 실행했습니다."), fenced(given))
    ran *= bool(given) and not problem.folded
    show(paragraphs(label, problem.statement_for(_sheet.seed), ran))
    run_and_show(given, names())


@advising('`set_up("02-6")`')
def set_up(problem_id: str, *, picture: bool = False) -> None:
    """문제의 준비 코드를 실행해, 그 문제의 변수를 처음 값으로 되돌립니다.

    `picture=True`이면 문제의 그림도 그립니다.
    """
    problem = _sheet.asked(problem_id)
    if unseen := _sheet.unseen(problem):
        show(unseen)
    elif picture:
        run_and_show(problem.given_source(_sheet.seed), names())
    else:
        run_cell(problem.given_source(_sheet.seed, picture=False), names())


@advising(later('`check("02-1", my_mae)`. 답이 여러 개이면 `(21, 26)`처럼 괄호로 묶습니다.'))
def check(problem_id: str, answer: object = _NOT_GIVEN) -> Result:
    """답을 채점해 보여 줍니다. 예: `check("02-1", my_mae)`

    `check("Q3")`처럼 답을 넘기지 않으면, 문제가 정한 이름에 담긴 값을 채점합니다.
    반환값의 `status`는 "correct", "wrong", "blank", "error" 중 하나이고, 서술형과 제출하기 전의
    모의고사는 "review"입니다. `mistake`는 알아본 실수의 이름, `message`는 화면에 나온 설명입니다.
    """
    problem = _sheet.asked(problem_id)
    if answer is _NOT_GIVEN or problem.heading:
        answer = problem.answer_in(names())
    if unseen := _sheet.unseen(problem):
        result = problem.blank(unseen)
    elif (sitting := _sheet.sitting) and problem in sitting.problems:
        result = sitting.take(problem, answer, names())
        if sitting.is_under_way and result.status != "blank":
            return views.report_received(problem, sitting)
    else:
        result = judge(problem, answer, seed=_sheet.seed)
    if result.status != "blank":
        _sheet.record.add(Entry.of("check", problem.id, _sheet.variant(problem), result))
    if result.status in ("wrong", "error"):
        advice = mix_up(problem, _sheet.problems, _sheet.seed, names())
        result = replace(result, message=f"{advice}\n{result.message}".lstrip())
    return views.report(problem.id, result)


def _for_help(problem_id: str) -> Problem:
    problem = _sheet.asked(problem_id)
    if _sheet.is_hidden(problem):
        raise Misuse(
            tr("모의고사의 힌트, 풀이, 연습은 `hand_in()`으로 제출한 뒤에 볼 수 있습니다.")
        )
    return problem


@advising('`hint("02-1")`')
def hint(problem_id: str) -> None:
    """힌트를 보여 줍니다. 실행할 때마다 한 단계씩 더 나옵니다."""
    problem = _for_help(problem_id)
    if not _sheet.hints:
        show(tr("이 과제에서는 힌트를 제공하지 않습니다."))
        return
    if not (steps := problem.hints_for(_sheet.seed)):
        show(tr("이 문제에는 힌트가 없습니다."))
        return
    if unseen := _sheet.unseen(problem):
        show(unseen)
        return
    _sheet.hints_seen[problem] += 1
    lines = [
        tr("**힌트 {number}/{total}** {hint}", number=n, total=len(steps), hint=step)
        for n, step in enumerate(steps, 1)
    ]
    if _sheet.hints_seen[problem] < len(steps):
        last = tr("한 번 더 실행하면 다음 힌트가 나옵니다.")
    else:
        last = reading(problem.see)
    text = "\n\n".join([*lines[: _sheet.hints_seen[problem]], last])
    show(text, markdown=with_links(text))


@advising('`solution("02-1")`')
def solution(problem_id: str, *, drill: bool = False) -> None:
    """모범 답안과 해설을 보여 줍니다. `drill=True`이면 방금 받은 새 숫자로 풉니다."""
    problem, seed = _for_help(problem_id), _sheet.seed
    if not _sheet.solutions:
        show(tr("이 과제에서는 풀이를 제공하지 않습니다."))
        return
    if drill:
        seed = drills.seed_of(problem, drills.last_round(problem, _sheet.record), seed)
    source = paragraphs(tr("**{id} 풀이**", id=problem.id), fenced(problem.reference_source(seed)))
    source, why = (
        drills.renamed(problem, source) if drill else source,
        problem.explanation_for(seed),
    )
    show(paragraphs(source, why), markdown=paragraphs(source, with_links(why)))


@advising(later('`drill("02-2")`로 문제를 받고 `drill("02-2", 답)`으로 채점합니다.'))
def drill(
    problem_id: str, answer: object = _NOT_GIVEN, *more: object, round: int | None = None
) -> Result | None:
    """손으로 푸는 문제를 새 숫자로 연습합니다. 원래 문제의 답과 점수는 바뀌지 않습니다.

    `drill("02-2")`로 문제를 받고, 다른 셀에서 `drill("02-2", 답)`으로 채점합니다.
    다시 실행해도 숫자는 같습니다. 다른 숫자는 `drill("02-2", round=2)`처럼 회차를 바꾸어 받습니다.
    """
    problem, record = _for_help(problem_id), _sheet.record
    if _sheet.sealed:
        show(tr("과제에서는 새 숫자로 연습할 수 없습니다. 연습 문제 노트북에서 해 보세요."))
        return None
    if round is None:
        round = 1 if answer is _NOT_GIVEN else drills.last_round(problem, record)
    seed = drills.seed_of(problem, round, _sheet.seed)
    if answer is _NOT_GIVEN:
        record.add(Entry("round", problem.id, round))
        show(drills.statement(problem, round, seed))
        run_and_show(problem.given_source(seed), {})
        return None
    result = judge(problem, (answer, *more) if more else answer, seed=seed)
    if result.status != "blank":
        record.add(Entry.of("drill", problem.id, round, result))
    return views.report(tr("{id} 연습", id=problem.id), result)


@advising(later("`progress()`. 강의 전체의 진도는 `dashboard()`로 봅니다."))
def progress() -> None:
    """이 노트북의 문제마다 마지막으로 채점한 결과를 표로 보여 줍니다."""
    _sheet.require_language()
    if (sitting := _sheet.sitting) and sitting.is_under_way:
        views.show_under_way(sitting, sitting.settle(names()))
    elif sitting and not sitting.number:
        _score(sitting)
    elif verdicts := _sheet.verdicts():
        is_exam = bool(_sheet.sealed and _sheet.sealed.sealer.exam)
        views.show_progress(verdicts, _sheet.record, is_exam)
    else:
        show(tr("아직 채점한 문제가 없습니다. 노트북의 첫 셀부터 실행해 보세요."))


@advising("`dashboard()`")
def dashboard() -> None:
    """강의 전체에서 푼 문제, 되풀이한 실수, 다음에 할 일을 보여 줍니다."""
    if _sheet.sealed:
        raise Misuse(tr("과제의 진행 상황은 `progress()`로 봅니다."))
    folder = working_folder()
    show_dashboard(_sheet.record if _sheet.record.folder == folder else Record(folder))


def _sitting() -> Sitting:
    _sheet.require_language()
    if not _sheet.sitting:
        raise Misuse(tr("모의고사 노트북에서 첫 셀을 실행한 뒤에 쓸 수 있습니다."))
    return _sheet.sitting


def _score(sitting: Sitting) -> None:
    verdicts = sitting.settle(names())
    if all(verdict.status == "blank" for verdict in verdicts.values()):
        views.notice(tr(NO_ANSWERS), "blank")
        return
    if not sitting.handed_in:
        sitting.hand_in()
    views.show_score(sitting, verdicts)


@advising("`hand_in()`")
def hand_in() -> None:
    """모의고사를 제출하고 점수를 봅니다. 다시 실행하면 제출할 때의 점수가 나옵니다."""
    _score(_sitting())


@advising("`retake()`")
def retake() -> None:
    """모의고사를 다시 치를 새 문제지를 만듭니다. 이 노트북의 답과 점수는 그대로 남습니다."""
    if path := _sitting().next_paper():
        paper = link(path.name, f"exercises/{path.stem}")
        views.show_page(tr("새 문제지를 열어 시작하세요: {paper}", paper=paper))
    else:
        show(tr("답을 적지 않은 모의고사 노트북을 새로 받아 열면 다시 응시할 수 있습니다."))
