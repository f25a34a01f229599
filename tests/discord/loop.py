"""An event loop on a thread of its own, since Playwright keeps one running on the thread of the tests."""

from anyio.from_thread import start_blocking_portal


def run(scene):
    with start_blocking_portal() as loop:
        return loop.call(scene)
