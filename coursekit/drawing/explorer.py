"""The one mechanism that ties sliders to a picture."""

import atexit
from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..language import language, later, speaking, tr
from ..wording import number
from .axes import ensure_theme

try:
    import ipywidgets
except ImportError:  # a one-file notebook's kernel may lack it
    ipywidgets = None

SIZE = (8.6, 3.7)
STILL = later("ipywidgets가 없어서 슬라이더 없이 처음 그림만 보여 줍니다.")
STOPPED = later(
    "커널이 꺼져서 그림만 남았습니다. 맨 위부터 이 셀까지 다시 실행하면 슬라이더가 나옵니다."
)


class Slider(NamedTuple):
    """슬라이더의 이름, 고를 수 있는 값들, 처음 값. 무한대는 '제한 없음'으로 보입니다."""

    label: str
    values: Iterable[float]
    start: float


class Explorer:
    """슬라이더가 움직일 때마다 `draw(왼쪽 축, 오른쪽 축, *값)`으로 그림을 다시 그립니다.

    `draw`는 그림 위에 보일 한 줄을 반환합니다. 축의 범위와 이름은 첫 그림의 것을 계속 씁니다.
    """

    def __init__(self, name: str, draw: Callable[..., str], *sliders: Slider) -> None:
        ensure_theme()
        self.name, self.draw, self._language = name, draw, language()
        stops = [list(slider.values) for slider in sliders]
        starts = [_nearest(v, slider.start) for v, slider in zip(stops, sliders, strict=True)]
        self.figure = Figure(figsize=SIZE)
        self.axes = self.figure.subplots(1, 2)
        self._canvas = FigureCanvasAgg(self.figure)
        self._first_text = draw(*self.axes, *starts)
        self._limits = [(ax.get_xlim(), ax.get_ylim()) for ax in self.axes]

        # Ticks and labels are most of the drawing time and never change: keep them as pixels.
        for artist in self.moving():
            artist.set_animated(True)
        self._canvas.draw()
        self.figure.set_layout_engine("none")
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)

        if ipywidgets is None:
            return
        self.sliders = list(map(_widget, sliders, stops, starts))
        # The kernel writes these with the picture. A slider's own number can be typed over in vain.
        self.positions = [ipywidgets.Label(slider.label) for slider in self.sliders]
        rows = map(ipywidgets.HBox, zip(self.sliders, self.positions, strict=True))
        self.readout = ipywidgets.Label(self._first_text)
        self.image = ipywidgets.Image(value=self._paint(), layout={"max_width": "100%"})
        self.image.width = int(self.figure.bbox.width)
        self.box = ipywidgets.VBox([*rows, self.readout, self.image])
        self.box.add_class("course-explorer")
        # The browser sends a slider's next value only when the kernel has finished the last
        # one, so a fast drag skips frames instead of queueing them.
        for slider in self.sliders:
            slider.observe(self._move, "value")
        atexit.register(self._stop)

    @property
    def values(self) -> list[Any]:
        """The sliders' present values."""
        return [slider.value for slider in self.sliders]

    def moving(self) -> list[Artist]:
        """What the sliders change. The rest of the figure stays as it was first drawn."""
        return [a for ax in self.axes for a in (*ax.collections, *ax.patches, *ax.lines, *ax.texts)]

    def redraw(self, *values: float) -> str:
        """Put the figure in the state for these values, and return its line of numbers."""
        for artist in self.moving():
            artist.remove()
        for ax in self.axes:
            ax.containers.clear()
        with speaking(self._language):  # that of the axes, which are not drawn again
            text = self.draw(*self.axes, *values)
        for ax, (xlim, ylim) in zip(self.axes, self._limits, strict=True):
            ax.set(xlim=xlim, ylim=ylim)
        return text

    def _move(self, _change: object) -> None:
        text = self.redraw(*self.values)
        self.image.value = self._paint()
        self.readout.value = text
        for position, slider in zip(self.positions, self.sliders, strict=True):
            position.value = slider.label

    def _stop(self) -> None:
        """The page outlives the kernel, and must not keep sliders that move nothing."""
        self.box.children = [ipywidgets.Label(tr(STOPPED)), self.readout, self.image]

    def _paint(self) -> bytes:
        self._canvas.restore_region(self._background)
        for artist in sorted(self.moving(), key=Artist.get_zorder):
            self.figure.draw_artist(artist)
        png = BytesIO()
        pixels = Image.fromarray(np.asarray(self._canvas.buffer_rgba()))
        pixels.convert("RGB").save(png, "png", compress_level=1)
        return png.getvalue()

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        """One output holds the widget and a picture; a page with no kernel shows the picture."""
        if ipywidgets is None:
            png, text = b64encode(self._paint()).decode("ascii"), self._first_text
            picture = f'<img src="data:image/png;base64,{png}" style="max-width: 100%">'
            return {
                "text/html": f"<p>{tr(STILL)}</p><p>{escape(text)}</p>{picture}",
                "text/plain": self._caption(text),
            }
        view = {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": b64encode(self.image.value).decode("ascii"),
            "text/plain": self._caption(self.readout.value),
        }

    def _caption(self, line: str) -> str:
        return tr("[탐색기: {name}] {line}", name=self.name, line=line)


def _nearest(values: list[float], start: float) -> float:
    return min(values, key=lambda value: 0 if value == start else abs(value - start))


def _widget(slider: Slider, values: list[float], start: float) -> Any:
    labels = [tr("제한 없음") if value == np.inf else number(value) for value in values]
    if len(set(labels)) < len(labels):
        labels = [f"{value:.12g}" for value in values]
    return ipywidgets.SelectionSlider(
        options=list(zip(labels, values, strict=True)),
        index=values.index(start),
        description=slider.label,
        readout=False,
        style={"description_width": "10em"},
        layout={"width": "30em", "max_width": "80%"},
    )
