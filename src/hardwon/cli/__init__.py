"""The command line. It parses and shows, and holds no rule."""

import gc
import io
import os
import sys

# Loading makes many objects and little garbage, and a command is over in a moment.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # the search for them reads every installed package's files
    from hardwon.cli.program import program

    sys.stdout = sys.stdout or io.StringIO()  # none when it was closed, or under pythonw
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the terminal can't show must not stop a command
    try:
        # Windows would otherwise take the ? and * of a reason for file patterns.
        program.main(prog_name="hardwon", windows_expand_args=False)
    except OSError as error:  # files and ledgers have refusals of their own, so this is the output
        sys.stdout = None  # or Python would try it again on its way out
        sys.exit(f"The output can't be written: {error.strerror}. See hardwon log before you repeat an action.")
    finally:
        gc.freeze()  # the ledger is closed, so Python need not sweep memory on its way out
