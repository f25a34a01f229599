"""The command line. It parses and shows, and holds no rule."""

import io
import sys

from hardwon.cli.program import program


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the terminal can't show must not stop a command
    # Windows would otherwise take the ? and * of a reason for file patterns.
    program.main(prog_name="hardwon", windows_expand_args=False)
