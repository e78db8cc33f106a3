"""강의에서 쓰는 지표, 트리, 데이터, 그림을 모은 작은 도구 상자입니다.

`mae?`를 실행하면 설명을, `mae??`를 실행하면 코드를 볼 수 있습니다.
"""

from coursekit.lazy import attach

# The public names are listed in __init__.pyi; each module loads when one of its names is used.
__getattr__, __dir__, __all__ = attach(__name__, __file__)
