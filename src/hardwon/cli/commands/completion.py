"""`hardwon completion`"""

import click

from hardwon.cli.command import Command


@click.command("completion", cls=Command, section="Keep", example="completion bash")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands and names.

    In ~/.bashrc or ~/.zshrc: eval "$(hardwon completion bash)", with zsh for zsh.
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    script = completer(ctx.find_root().command, {}, "hardwon", "_HARDWON_COMPLETE").source()
    # Only for what it takes to be file names does bash quote the space in "Close Quarters".
    click.echo(script.replace("complete -o nosort", "complete -o filenames -o nosort").encode())
