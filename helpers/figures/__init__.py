"""강의의 그림. `plot_…`은 받은 값을 그리고, `explore_…`는 슬라이더로 움직이는 그림을 띄웁니다."""

from coursekit.lazy import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
