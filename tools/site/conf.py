"""Sphinx's settings."""

from coursekit.language import ENGLISH, KOREAN
from coursekit.language import language as edition
from tools.site import assets, contents

project = html_title = contents.title(contents.front())
language = edition()
extensions = ["myst_nb", "tools.site.extension"]
smartquotes = False
suppress_warnings = ["misc.highlighting_failure"]  # an exercise's blanks are not valid Python

nb_execution_mode = "off"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_all_links_external = True  # links.py resolves them

pygments_dark_style = "github-dark"
html_theme = "furo"
html_theme_options: dict[str, object] = {"top_of_page_buttons": []}
templates_path = ["templates"]
html_sidebars = {
    "**": [
        "sidebar/brand.html",
        "language.html",
        "sidebar/search.html",
        "sidebar/scroll-start.html",
        "sidebar/navigation.html",
        "sidebar/scroll-end.html",
    ]
}
html_context = {  # untranslated: each language goes by its own name
    "other_language": contents.other_language(),
    "other_book": contents.way_to(contents.other_language()),
    "other_name": {KOREAN: "한국어", ENGLISH: "English"}[contents.other_language()],
}
html_static_path = ["static"]
html_css_files = [*assets.STYLES, "book.css"]
html_js_files = ["explorer.js"]
html_favicon = "static/icon.svg"
html_copy_source = html_show_copyright = html_show_sphinx = html_use_index = False
html_scaled_image_link = False
