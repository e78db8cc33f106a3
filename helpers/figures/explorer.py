"""탐색기를 직접 만들 때 쓰는 두 이름입니다. 예는 docs/contributing.md에 있습니다."""

from coursekit.drawing.explorer import Explorer, Slider
from coursekit.language import translate_help

__all__ = ["Explorer", "Slider"]

translate_help()  # the language may have been chosen before this import
