"""What every command has: a place in the help, an example, and the usual flags."""

import inspect
from typing import Any, Literal

import click

Section = Literal["Begin", "Play", "Advance", "Look", "Correct", "Share", "Keep"]

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would happen, and record nothing.")


class Command(click.Command):
    def __init__(self, name: str, *, section: Section, example: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.section = section
        self.example = example  # a command line, without the program's name

    @property
    def summary(self) -> str:
        return " ".join(inspect.cleandoc(self.help or "").partition("\n\n")[0].split())

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        formatter.write(f"\nExample:\n  hardwon {self.example}\n")
