"""What every command has: a place in the help, an example, and the usual flags."""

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

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        formatter.write(f"\nExample:\n  hardwon {self.example}\n")
