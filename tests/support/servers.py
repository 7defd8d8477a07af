"""Small loopback servers: web sites, and a tap on the traffic between the extension and the daemon."""

import contextlib
import gzip
import http.client
import json
import mimetypes
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SEARCH_ENGINE = "www.mojeek.com"


@dataclass
class Request:
    method: str
    target: str
    headers: dict[str, str]
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def text(self):
        """The whole request, with its body unzipped."""
        body = gzip.decompress(self.body) if self.body.startswith(b"\x1f\x8b") else self.body
        return f"{self.method} {self.target}\n{self.headers}\n{body.decode()}"


@dataclass
class Response:
    body: bytes | str = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=lambda: {"Content-Type": "text/html; charset=utf-8"})

    @classmethod
    def json(cls, value, status=200):
        return cls(json.dumps(value), status, {"Content-Type": "application/json"})


class Server:
    """Answers with `respond`, or hangs up where that gives None. `requests` lists all that came."""

    def __init__(self, respond: Callable[[Request], Response | None], port=0):
        self.requests: list[Request] = []
        requests = self.requests

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                requests.append(request := Request(self.command, self.path, dict(self.headers), body))
                if response := respond(request):
                    with contextlib.suppress(ConnectionError):
                        self._send(response)

            do_POST = do_PUT = do_DELETE = do_GET

            def _send(self, response):
                body = response.body.encode() if isinstance(response.body, str) else response.body
                self.send_response(response.status)
                for name, value in {**response.headers, "Content-Length": str(len(body))}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Sites(Server):
    """Serves the same pages under every host name. The test browsers find `*.test` and SEARCH_ENGINE on loopback."""

    def __init__(self):
        super().__init__(self._respond)
        self._pages = {}

    def add(self, path, content: str | bytes | Path | Response, host="shop.test"):
        """Serves `content` at `path`, with the type that its suffix suggests, and returns its address on `host`."""
        if not isinstance(content, Response):
            kind = mimetypes.guess_type(path)[0] or "text/html"
            body = content.read_bytes() if isinstance(content, Path) else content
            content = Response(body, headers={"Content-Type": f"{kind}; charset=utf-8"})
        self._pages[path] = content
        return self.url(path, host)

    def url(self, path="/", host="shop.test"):
        return f"http://{host}:{self.port}{path}"

    def _respond(self, request):
        return self._pages.get(request.path, Response("<title>Not found</title>Not found", 404))


class Tap(Server):
    """A browser's HTTP proxy, which reaches loopback alone. `intercept` can answer in the daemon's place."""

    def __init__(self):
        super().__init__(self._respond)
        self.intercept = self.forward

    @property
    def traffic(self):
        """What the extension sent to the daemon."""
        return [request for request in self.requests if self._is_for_daemon(request)]

    @staticmethod
    def _is_for_daemon(request):
        return request.target.startswith("http://127.0.0.1:") and request.path.startswith("/api/")

    def _respond(self, request):
        return self.intercept(request) if self._is_for_daemon(request) else self.forward(request)

    @staticmethod
    def forward(request):
        url = urlsplit(request.target)
        if not url.port or not (
            url.hostname in ("127.0.0.1", "localhost", SEARCH_ENGINE) or url.hostname.endswith(".test")
        ):
            return None
        target = request.target.removeprefix(f"http://{url.netloc}")
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", url.port)) as connection:
            try:
                connection.request(request.method, target, request.body or None, request.headers)
                response = connection.getresponse()
                headers = {name: value for name, value in response.getheaders() if name != "Transfer-Encoding"}
                return Response(response.read(), response.status, headers)
            except OSError, http.client.HTTPException:
                return None
