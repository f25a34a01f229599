"""Reading a feed in a test."""

import json
from contextlib import contextmanager


@contextmanager
def listening(client, path="feed", **request):
    """The feed's items, as they come. It is open before the block begins."""
    with client.stream("GET", path, **request) as response:
        assert response.status_code == 200
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield _items(response.iter_lines())


def _items(lines):
    event = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            event[name] = value
        elif "data" in event:
            item = json.loads(event.pop("data"))
            assert event["id"] == str(item["entry"])
            yield item
