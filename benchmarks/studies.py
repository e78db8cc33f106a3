"""Seeded tables whose truth is known, and lesson 16's own cells run on them."""

import contextlib
import io
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd

from tools.outline import is_folded

LESSON = Path(__file__).parents[1] / "notebooks" / "16_your_data.ipynb"


def run_lesson(path, target, lesson=LESSON, **settings):
    """What the lesson's cells print, and their names. Cells that only draw are skipped."""
    names, printed = {}, io.StringIO()
    for cell in nbformat.read(lesson, as_version=4).cells:
        if cell.cell_type != "code" or is_folded(cell) or "draw_tree(" in cell.source:
            continue
        with contextlib.redirect_stdout(printed):
            exec(cell.source, names)
        if cell.source.startswith("PATH ="):
            names.update(PATH=path, TARGET=target, **settings)
    return printed.getvalue(), names


def verdict(table, folder, **settings):
    """The lesson's verdict on `table`, saved as a CSV file, whose target is "y"."""
    table.to_csv(path := Path(folder, "table.csv"), index=False, encoding="utf-8")
    try:
        printed = run_lesson(path, "y", **settings)[0]
    except ValueError as refusal:
        return str(refusal)
    return printed.partition("[결론]\n")[2].partition("\n\n")[0]


def is_win(text):
    return "보다 낫습니다" in text


def columns(values):
    return pd.DataFrame(np.round(values, 2)).add_prefix("x")


def plain(rng, n, signal):
    table = columns(rng.normal(size=(n, 4))).assign(kind=rng.choice(list("가나다"), n))
    effect = table.x0 + 0.7 * table.x1.abs() + (table.kind == "가")
    return table.assign(y=(50 + 2 * signal * effect + rng.normal(size=n)).round(2))


def skewed(rng, n, signal):
    return plain(rng, n, signal).assign(y=lambda t: np.exp(t.y * 0.3 - 10).round())


def sorted_by_target(rng, n, signal):
    return plain(rng, n, signal).sort_values("y").assign(number=range(n))


def sorted_by_feature(rng, n, signal):
    return plain(rng, n, signal).sort_values(str(rng.choice(["x0", "kind"])))


def duplicates(rng, n, signal):
    """Rows entered again, under a new number."""
    table = plain(rng, n, signal)
    return table.sample(2 * n, replace=True, random_state=rng).assign(number=range(2 * n))


def categories(rng, n, signal):
    """Sex, smoker, region, age and children: columns that repeat, and name nobody."""
    sizes = {"sex": 2, "smoker": 2, "region": rng.choice([4, 8, 17]), "age": 47, "children": 6}
    table = pd.DataFrame({name: rng.integers(size, size=n) for name, size in sizes.items()})
    effect = 3 * table.smoker + table.age / 15 + rng.normal(size=17)[table.region]
    table = table.assign(y=(20 + signal * effect + rng.normal(size=n)).round(2))
    return table.assign(region=[f"{chr(0xAC00 + 588 * i)}도" for i in table.region])


def customers(rng, n, signal):
    """Ten rows a customer, with a level that nothing predicts for a new one."""
    count = max(8, n // 10)
    who = rng.permutation(n) % count
    table = plain(rng, n, signal).assign(
        name=[f"고객{chr(0xAC00 + 7 * i)}" for i in who],
        age=rng.integers(20, 70, count)[who],
        height=rng.normal(168, 8, count).round(1)[who],
    )
    return table.assign(y=(table.y + rng.normal(0, 1.5, count)[who]).round(2))


def numbered_customers(rng, n, signal):
    table = customers(rng, n, signal).drop(columns=["age", "height"])
    return table.assign(name=1001 + table.name.factorize()[0]).sort_values("name")


def nameless_customers(rng, n, signal):
    return customers(rng, n, signal).drop(columns="name")


def walks(rng, n, signal):
    """Random walks, dated in one of the ways that people write dates."""
    table = columns(rng.normal(rng.choice([0, 0.2]), size=(n, 4)).cumsum(axis=0))
    y = 100 + 3 * signal * table.x0 + rng.normal(rng.choice([0, 0.2]), size=n).cumsum()
    days = pd.date_range("2019-01-05", periods=n)
    months = pd.date_range(end="2024-12-01", periods=min(n, 1200), freq="MS")
    spellings = [{"t": days}, {"t": days.strftime("%y.%m.%d")}, {"t": days.strftime("%Y%m%d")}]
    if n == len(months):
        spellings += [{"t": months.strftime("%Y. %m")}, {"t": months.year, "u": months.month}]
    return table.assign(**spellings[rng.integers(len(spellings))], y=y.round(2))


def shuffled_walks(rng, n, signal):
    return walks(rng, n, signal).sample(frac=1, random_state=rng)


def undated_walks(rng, n, signal):
    return walks(rng, n, signal).drop(columns=["t", "u"], errors="ignore")


def panel(rng, n, signal):
    """Districts by year, each column wandering about the district's own level."""
    years = int(rng.choice([6, 10]))
    count = n // years
    values = rng.normal(0, 3, (count, 1, 4)) + rng.normal(size=(count, years, 4)).cumsum(axis=1)
    table = columns(values.reshape(-1, 4)).rename(columns={"x3": "y"})
    return table.assign(
        district=np.repeat([f"{chr(0xAC00 + 7 * i)}구" for i in range(count)], years),
        year=np.tile(range(2014, 2014 + years), count),
        y=(table.y + 2 * signal * table.x0).round(2),
    )


def monthly_sales(rng, n, signal):
    """Many rows in each of 36 months, whose level wanders."""
    month = np.sort(rng.integers(36, size=n))
    table = plain(rng, n, signal).assign(month=202101 + month // 12 * 100 + month % 12)
    return table.assign(y=(table.y + rng.normal(0, 0.3, 36).cumsum()[month]).round(2))


# The shapes below were written after the rules, to see how they carry over.


def few_shops(rng, n, signal):
    shop = rng.integers(8, size=n)
    table = plain(rng, n, signal).assign(
        shop=np.array(list("ABCDEFGH"))[shop], area=rng.integers(30, 300, 8)[shop]
    )
    return table.assign(y=(table.y + rng.normal(size=8)[shop]).round(2))


def returning_customers(rng, n, signal):
    days = pd.Timestamp("2024") + pd.to_timedelta(np.sort(rng.integers(365, size=n)), "D")
    return customers(rng, n, signal).assign(day=days)


def pupils_and_schools(rng, n, signal):
    """Three marks a pupil, and twelve schools."""
    pupil = rng.permutation(n) // 3
    school = rng.integers(12, size=n)[pupil]
    level = rng.normal(size=n)[pupil] + rng.normal(size=12)[school]
    table = plain(rng, n, signal).assign(pupil=[f"S{i}" for i in pupil], school=school * 10)
    return table.assign(y=(table.y + level).round(2))


def smooth_series(rng, n, signal):
    """Moving averages, newest first."""
    table = columns(rng.normal(0, 4, (n + 14, 4))).rolling(15).mean().dropna().round(3)
    y = (table.pop("x3") + 3 * signal * table.x0).round(3)
    return table.assign(day=pd.date_range("2018", periods=n), y=y)[::-1]


def daily_sales(rng, n, signal):
    """Weather and weekends over a wandering level, shuffled."""
    days = pd.date_range("2018", periods=n)
    warmth = 12 - 12 * np.cos(days.day_of_year.to_numpy() / 58.1) + rng.normal(0, 3, n)
    y = signal * (warmth / 3 + 4 * (days.day_of_week > 4)) + rng.normal(size=n)
    y += rng.normal(0, 2 / n**0.5, n).cumsum()
    table = pd.DataFrame({"day": days, "warmth": warmth.round(1), "y": y.round(2)})
    return table.sample(frac=1, random_state=rng)


def quarters(rng, n, signal):
    """Forty quarters named in words, each with its own economy."""
    step = np.arange(n) * 40 // n
    economy = rng.normal(size=(40, 2)).cumsum(axis=0)[step]
    table = plain(rng, n, signal).assign(rate=economy[:, 0].round(2))
    when = [f"{2010 + i // 4}년 {i % 4 + 1}분기" for i in step]
    return table.assign(when=when, y=(table.y + 0.4 * economy[:, 1]).round(2))


def outliers_and_gaps(rng, n, signal):
    table = plain(rng, n, signal)
    y = (table.pop("y") + 0.5 * rng.standard_t(2, n)).round(2)
    return table.mask(rng.random(table.shape) < 0.1).assign(y=y)


def wide(rng, n, signal):
    return plain(rng, n, signal).join(columns(rng.normal(size=(n, 40))).add_prefix("other "))


def survey(rng, n, signal):
    table = columns(rng.integers(1, 6, (n, 4)))
    return table.assign(y=(signal * (table.x0 + table.x1) + rng.normal(size=n)).round(1))


def subtotals(rng, n, signal):
    """Amounts by shop, with a row that sums each shop."""
    table = plain(rng, n, signal)[["x0", "x1", "y"]].add([10, 10, 0]).mul(100).round().astype(int)
    table.insert(0, "item", [f"품목{chr(0xAC00 + 7 * (i % 10))}" for i in range(n)])
    shops = [table[start : start + 10] for start in range(0, n, 10)]
    sums = [shop.sum(numeric_only=True).to_frame().T.assign(item="소계") for shop in shops]
    return pd.concat(part for pair in zip(shops, sums, strict=True) for part in pair)


def sixty_rows(rng, n, signal):
    return plain(rng, 60, 1.5 * signal)


LATER = [few_shops, returning_customers, pupils_and_schools, smooth_series, daily_sales]
LATER += [quarters, outliers_and_gaps, wide, survey, subtotals, sixty_rows]
FIRST = [plain, skewed, sorted_by_target, sorted_by_feature, duplicates, categories, customers]
FIRST += [numbered_customers, nameless_customers, walks, shuffled_walks, undated_walks]
FIRST += [panel, monthly_sales]


def example(shape, seed, signal):
    """One table of a shape. The seed picks its size, and whether the target is cut into classes."""
    rng = np.random.default_rng([seed, *shape.__name__.encode()])
    n = [120, 300, 600, 2000][seed % 4]
    table = shape(rng, n, signal)
    cuts = [None, [0.5], None, [0.33, 0.67], [0.9 if n > 300 else 0.75]][seed % 5]
    if cuts and shape is not subtotals:
        classes = np.searchsorted(table.y.quantile(cuts), table.y)
        table["y"] = np.array(["낮음", "높음", "최고"])[classes]
    return table
