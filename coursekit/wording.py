"""How numbers are written for a reader."""


def number(value: float, sign: str = "-") -> str:
    """읽기 좋은 자릿수로 적습니다. `sign="+"`이면 양수에도 부호를 붙입니다."""
    if value == 0:
        return "0"
    if abs(value) < 1:
        return f"{value:{sign}.3g}".replace("-", "−")
    text = f"{value:{sign},.{2 if abs(value) < 100 else 1 if abs(value) < 10_000 else 0}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
