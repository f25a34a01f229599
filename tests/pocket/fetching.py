"""The pocket's pages through a tab's own `fetch`, for tests/web/pages/reader.py, which is quicker than tapping."""

from base64 import b64decode, b64encode

import httpx

_FETCH = """async ([method, address, type, body]) => {
    const sent = method === "POST" ? { body: Uint8Array.fromBase64(body), headers: { "Content-Type": type } } : {};
    const response = await fetch(address, { method, ...sent });
    return [response.status, response.url, [...response.headers], (await response.bytes()).toBase64()];
}"""


class FetchClient:
    def __init__(self, tab):
        self._tab = tab

    def get(self, address, follow_redirects=True, **options):
        return self._send("GET", address, **options)

    def post(self, address, follow_redirects=True, **options):
        return self._send("POST", address, **options)

    def _send(self, method, address, **options):
        request = httpx.Request(method, httpx.URL(self._tab.page.url).join(address), **options)
        sent = [method, str(request.url), request.headers.get("Content-Type"), b64encode(request.read()).decode()]
        status, url, headers, body = self._tab.page.evaluate(_FETCH, sent)
        return httpx.Response(status, headers=headers, content=b64decode(body), request=httpx.Request("GET", url))
