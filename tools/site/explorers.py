"""An explorer on a page: its HTML, and the files that the HTML names."""

import json
from base64 import b64decode
from io import BytesIO
from pathlib import Path

from jinja2 import Template
from PIL import Image

from classroom.output import write_bytes
from coursekit.language import tr

from .frames import Film
from .spots import Spot

EMBED: Template = Template(
    """<div class="explorer" role="group" aria-label="{{ spot.title }}"
  data-film="{{ root }}explorers/{{ spot.name }}.js" data-failed="{{ failed }}">
{%- for slider in sliders %}
<label><span>{{ slider.label }}</span>
<input type="range" max="{{ slider.stops | length - 1 }}" value="{{ slider.start }}"
  autocomplete="off"><span class="stop">{{ slider.stops[slider.start] }}</span></label>
{%- endfor %}
<output>{{ spot.line }}</output>
<div class="panels"><img src="{{ root }}explorers/{{ spot.name }}.png" alt="{{ spot.title }}"
  width="{{ size[0] }}" height="{{ size[1] }}" loading="lazy"></div>
</div>""",
    autoescape=True,
)


def embed(spot: Spot, film: Film, root: str) -> str:
    """For a page that `root` leads up from. It needs explorer.js and `assets.STYLES`."""
    size = Image.open(BytesIO(b64decode(spot.png))).size
    failed = tr("움직이는 그림을 불러오지 못했습니다. 연결을 확인하고 새로 고침을 해 주세요.")
    return EMBED.render(spot=spot, sliders=film["sliders"], root=root, size=size, failed=failed)


def write(spot: Spot, film: Film, book: Path) -> None:
    """The film is a script, because a page opened from a folder may not fetch."""
    data = json.dumps(json.dumps(film, separators=(",", ":")))  # JSON parses faster than code
    script = f"document.currentScript.film = JSON.parse({data});\n"
    write_bytes(book / "explorers" / f"{spot.name}.js", script.encode())
    write_bytes(book / "explorers" / f"{spot.name}.png", b64decode(spot.png))
