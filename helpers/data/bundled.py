"""강의에 딸린 데이터. 출처와 열의 뜻은 docs/data.md에 있습니다."""

from functools import cache
from pathlib import Path

import pandas as pd

from coursekit.language import KOREAN, language, later, tr, tr_in

SETS = Path(__file__).with_name("sets")
LABEL_CONTEXTS = {"요일": "weekday"}  # untranslated: as in the files, where 월 is also a column
DATE_COLUMNS = {  # untranslated: as in the files
    "bikes": ["일시"],
    "bikes_2012": ["일시"],
    "hotel": ["도착일"],
    "concrete": [],
    "churn": [],
    "penguins": [],
}


def load(name: str) -> pd.DataFrame:
    """강의용 데이터를 새 DataFrame으로 불러옵니다.

    - "bikes": 2011년 워싱턴 D.C.의 시간별 자전거 대여량(대). 기온 °C, 습도 %, 풍속 km/h
    - "forecast": 그중 10월의 대여량과, 9월 기록으로 미리 만들어 둔 예측
    - "bikes_2012": "bikes"의 이듬해. 비회원과 회원 열만 없고 나머지 열은 같습니다
    - "hotel": 포르투갈 휴양지 호텔의 예약과 1박 객실요금(유로)
    - "concrete": 콘크리트 배합(kg/m³), 재령(일), 압축강도(MPa)
    - "churn": 통신사 고객의 이탈 여부(가상 데이터)
    - "penguins": 펭귄 세 종의 부리와 날개(mm), 몸무게(g)
    """
    return _named(SETS, name, language()).copy()


@cache
def _named(folder: Path, name: str, in_language: str) -> pd.DataFrame:
    """The files are Korean; the catalogue has the English of each column and label."""
    table = _read(folder, name)
    if in_language == KOREAN:
        return table
    texts = [column for column in table if pd.api.types.is_string_dtype(table[column].dropna())]
    return table.assign(**{str(c): _labels(table[c]) for c in texts}).rename(columns=tr)


def _labels(column: pd.Series) -> pd.Series:
    context = LABEL_CONTEXTS.get(str(column.name))
    labels = column.dropna().unique()
    return column.map({text: tr_in(context, text) if context else tr(text) for text in labels})


@cache
def _read(folder: Path, name: str) -> pd.DataFrame:
    if name == "forecast":
        return _october_forecast(_read(folder, "bikes"))
    if name not in DATE_COLUMNS:
        names = ", ".join([*DATE_COLUMNS, "forecast"])
        raise ValueError(
            tr("{name!r} 데이터는 없습니다. 쓸 수 있는 이름: {names}", name=name, names=names)
        )
    if not (path := folder / f"{name}.csv.gz").exists():  # one file carries only what it names
        raise ValueError(tr("{name!r} 데이터는 이 노트북에 들어 있지 않습니다.", name=name))
    return pd.read_csv(path, parse_dates=DATE_COLUMNS[name])


def _october_forecast(bikes: pd.DataFrame) -> pd.DataFrame:  # untranslated: as in the files
    """Predict October by September's mean for the same hour and the same kind of day."""
    keys = ["근무일", "시각"]
    september = bikes[bikes["월"] == 9].groupby(keys)["대여량"].mean()
    october = bikes.loc[bikes["월"] == 10, ["일시", "시각", "근무일", "날씨", "기온", "대여량"]]
    forecast = september.round().astype("int64").rename(later("예측"))
    return october.join(forecast, on=keys).reset_index(drop=True)
