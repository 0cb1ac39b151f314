"""Lets `python -m s3tui` stand in for the `s3tui` command."""

from s3tui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
