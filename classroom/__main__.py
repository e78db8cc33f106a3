"""`python -m classroom` is the `classroom` command."""

from .cli import app

if __name__ == "__main__":
    app(prog_name="classroom")
