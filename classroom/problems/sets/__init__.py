"""One module a problem set, named `s` + the stem of its notebook. See docs/problems.md."""
