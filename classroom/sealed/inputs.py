"""A function's test inputs as Python text, which any version of pandas can read back."""

from typing import Any

import numpy as np

from ..checking.compare import is_pandas


def written(value: Any) -> str:
    if is_pandas(value, "DataFrame"):
        return f"pd.DataFrame({written(dict(value.items()))})"
    if is_pandas(value, "Series"):
        is_text = value.dtype.kind == "O" and value.dtype != "category"
        items = list(map(str, value)) if value.dtype.kind == "M" else value.tolist()
        parts = items, value.index.tolist(), None if is_text else str(value.dtype), value.name
        return f"pd.Series{written(parts)}"
    if isinstance(value, np.ndarray):
        return f"np.array({written(value.tolist())}, {str(value.dtype)!r})"
    if isinstance(value, dict):
        return "{" + "".join(f"{written(k)}: {written(v)}," for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        inside = "".join(f"{written(part)}," for part in value)
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def read(text: str) -> Any:
    names = {"np": np, "nan": np.nan, "inf": np.inf}
    if "pd." in text:
        import pandas

        names["pd"] = pandas
    return eval(text, names)
