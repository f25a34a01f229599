"""`hardwon serve`"""

import os
import sys
from contextlib import ExitStack

import click

from hardwon.cli.command import Command
from hardwon.cli.context import here
from hardwon.cli.output import Span, say

_OLD_SQLITE = (
    "This Python's SQLite has the WAL-reset bug, by which several workers can, very rarely, corrupt a ledger. "
    "Use one worker, PostgreSQL, or SQLite 3.51.3 or later."
)


@click.command("serve", cls=Command, section="Share", example="serve --lan")
@click.option("--lan", is_flag=True, help="Let phones on the same network reach it.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on. By default, this computer alone.")
@click.option("--port", type=click.IntRange(0, 65535), default=8420, show_default=True, help="0 takes any free port.")
@click.option("--url", envvar="HARDWON_URL", show_envvar=True, help="The address that people use, as behind a proxy.")
@click.option(
    "--allow-origin",
    "origins",
    metavar="URL",
    multiple=True,
    envvar="HARDWON_ALLOW_ORIGIN",
    show_envvar=True,
    help="A site that may call the API from a browser, such as your Foundry. Repeat it for more.",
)
@click.option(
    "--open",
    "is_open",
    is_flag=True,
    envvar="HARDWON_OPEN",
    show_envvar=True,
    help="Let any visitor begin a campaign of their own, within limits.",
)
@click.option("--workers", type=click.IntRange(1, 256), default=1, help="How many processes serve.")
@click.option("--no-open", is_flag=True, help="Don't open a browser.")
@click.option("--no-link", is_flag=True, help="Don't make the owner's link, as when the output goes to a log.")
def command(
    lan: bool,
    host: str | None,
    port: int,
    url: str | None,
    origins: tuple[str, ...],
    is_open: bool,
    workers: int,
    no_open: bool,
    no_link: bool,
) -> None:
    """Start the web table and the HTTP API.

    It prints the owner's sign-in link, which works for a day, and at a desktop opens it.
    """
    from hardwon.ledger.admin import people
    from hardwon.web import addresses, network, reach, server, signin
    from hardwon.web.settings import Settings

    if lan and host:
        raise click.UsageError("Give --lan or --host, but not both.")
    public, allowed = url and addresses.origin(url), tuple(map(addresses.origin, origins))
    if url and url.strip().rstrip("/").count("/") > 2:
        raise click.UsageError("Hardwon is served from the root of a site, so --url takes no path.")
    has_switch = not (public or host or workers > 1)
    with ExitStack() as listening:
        host = host or (addresses.EVERYWHERE if lan else addresses.THIS_COMPUTER)
        listener = listening.enter_context(addresses.listen(host, port))
        ledger = here().ledger  # a ledger that can't be opened is refused now, and an old one migrated once
        if has_switch:
            listener = listening.enter_context(network.as_it_was_left(listener, ledger))
        home = public or addresses.own_origin(listener)
        reachable = [public] if public else addresses.network_origins(listener)
        say("Hardwon is serving ", ledger.label, " at ", Span(home, "bold"))
        if has_switch and (tunnel := reach.tunnel(ledger)):
            say("Invitations lead to your tunnel, ", Span(tunnel, "bold"))
        elif not public:
            _tell_of_phones(reachable, lan, has_switch)
        if workers > 1 and not ledger.is_safe_to_share:
            say(Span(_OLD_SQLITE, "warn"))
        if is_open:
            say("Anyone who reaches it may begin a campaign.")
        if not no_link:
            link = signin.link(home, people.owner_token(ledger))
            say("\nSign in as the owner with this link, and keep it to yourself:\n\n  ", Span(link, "bold"), "\n")
            if not no_open:
                _open_at_a_desktop(link)
        say(Span("Press Ctrl-C to stop.", "dim"))
        ledger.close()
        fixed_url = None if has_switch else next(iter(reachable), None)
        server.run(Settings(here().where, fixed_url, allowed, open=is_open), listener, workers, has_switch)


def _tell_of_phones(reachable: list[str], lan: bool, has_switch: bool) -> None:
    if reachable:
        say("Invitations lead to ", Span(reachable[0], "bold"), ", for devices on the same network.")
        if others := " or ".join(f"--url {other}" for other in reachable[1:4]):
            say(Span(f"If phones can't reach that, add {others}", "dim"))
    elif lan:
        say(Span("This computer is on no network, so phones can't reach it. Connect it and start again.", "warn"))
    else:
        how = "use the switch on its People page, or start it with --lan" if has_switch else "start it with --lan"
        say(f"Only this computer can reach it. For players' phones, {how}.")


def _open_at_a_desktop(link: str) -> None:
    import threading
    import webbrowser

    has_screen = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ:
        # The port is open already, so the browser's request waits there until the server is ready.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
