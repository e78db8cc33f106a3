"""The web book: `python -m tools.site DIR`. docs/site.md is its manual."""
