"""탐색기를 직접 만들 때 쓰는 두 이름입니다. 예는 docs/contributing.md에 있습니다."""

from coursekit.drawing.explorer import Explorer, Slider

__all__ = ["Explorer", "Slider"]
