"""What every command has: a place in the help, an example, and the usual flags."""

import inspect
from collections.abc import Iterable
from typing import Any, Literal

import click

from hardwon.cli.output import safe
from hardwon.notation import NotationError

Section = Literal["Begin", "Play", "Advance", "Look", "Correct", "Share", "Keep"]

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would happen, and record nothing.")


class _Formatter(click.HelpFormatter):
    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        """In a narrow terminal, a meaning goes under its term."""
        rows = list(rows)
        cramped = self.width < 70 and any(len(term) > self.width // 2.5 for term, _ in rows)
        super().write_dl(rows, 2 if cramped else col_max, col_spacing)

    def getvalue(self) -> str:
        return safe(super().getvalue())  # help quotes house rules and game files, which users wrote


class Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    context_class = Context

    def __init__(self, name: str, *, section: Section, example: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.section = section
        self.example = example  # a command line, without the program's name

    @property
    def summary(self) -> str:
        return " ".join(inspect.cleandoc(self.help or "").partition("\n\n")[0].split())

    def invoke(self, ctx: click.Context) -> None:
        try:
            self.run(ctx)
        except (NotationError, click.UsageError) as error:  # with this context, the command's example is shown
            raise click.UsageError(str(error), ctx) from None

    def run(self, ctx: click.Context) -> None:
        super().invoke(ctx)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        formatter.write(f"\nExample:\n  hardwon {self.example}\n")
