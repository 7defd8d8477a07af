"""Speaks the extension's protocol to a real daemon, for tests that need exact or malformed messages."""

import gzip
import hashlib
import http.client
import json
import secrets
import time
from urllib.parse import urlencode

import msgspec

from pagetrail.protocol.messages import PROTOCOL
from pagetrail.protocol.signing import sign
from pagetrail.version import __version__


def new_id():
    return secrets.token_hex(12)


class Client:
    """A paired visitor. Call `greet` again after the daemon restarts."""

    def __init__(self, daemon, name="Test browser"):
        self.daemon = daemon
        self.id = new_id()
        self.secret = json.loads((daemon.home.extension / "pairing.json").read_bytes())["secret"]
        self.greet()
        self.secret = secrets.token_hex(32)
        assert self.post("/api/enrol", {"visitor": self.id, "secret": self.secret, "browser": name})[0] == 200
        self.greet()

    def greet(self):
        self.connection = http.client.HTTPConnection("127.0.0.1", self.daemon.port, timeout=120)
        self.headers = {}
        key, nonce = hashlib.sha256(self.secret.encode()).hexdigest()[:16], new_id()
        hello = {"key": key, "nonce": nonce, "proof": sign(self.secret, f"extension:{nonce}"), "version": __version__}
        run = self.post("/api/hello", hello)[1]["run"]
        self.headers = {"Authorization": f"Bearer {key}.{sign(self.secret, f'token:{run}')}"}

    def request(self, method, path, body=None, headers=None):
        """The status and the JSON answer."""
        self.connection.request(method, path, body, {**self.headers, **(headers or {})})
        response = self.connection.getresponse()
        return response.status, json.loads(response.read())

    def post(self, path, message):
        return self.request("POST", path, message if isinstance(message, bytes) else msgspec.json.encode(message))

    def send(self, *actions):
        answer = self.post("/api/actions", {"protocol": PROTOCOL, "actions": actions})
        assert answer == (200, {"refused": []}), answer

    def upload(self, body, **query):
        query = {"protocol": PROTOCOL, "id": new_id(), "visit": new_id(), "time": now(), **query}
        return self.post(f"/api/snapshots?{urlencode(query)}", body)

    def visit(self, page, time=None, **arrival):
        """Begins a visit to a rendered Page, such as `support.pages.render` gives."""
        visit = Visit(self, page, now() if time is None else time)
        visit.act("navigate" if "previous" in arrival else "arrive", title=page.title, **arrival)
        visit.show(page)
        return visit


class Visit:
    """Its clock moves only as it acts. Elements are named by CSS selectors."""

    def __init__(self, client, page, time):
        self.client, self.page, self.id = client, page, new_id()
        self.began = self.time = time
        self.offset = 0
        self.snapshot = None

    def show(self, page):
        self.showing(page)()

    def showing(self, page):
        """Prepares a snapshot, and returns the function that sends it."""
        self.page, self.snapshot = page, new_id()
        body = gzip.compress(msgspec.json.encode(page.snapshot), 1)

        def send():
            answer = self.client.upload(body, id=self.snapshot, visit=self.id, time=self.time)
            assert answer[0] == 200, answer

        return send

    def action(self, kind, **details):
        """The message, unsent."""
        self.time += 1
        common = {"id": new_id(), "visit": self.id, "time": self.time, "offset": self.offset, "url": self.page.url}
        return {"kind": kind, **common, **details}

    def act(self, kind, **details):
        self.client.send(action := self.action(kind, **details))
        return action

    def element(self, selector):
        return self.page.numbers[self.page.root.cssselect(selector)[0]]

    def target(self, selector, label=None):
        element = self.element(selector)
        text = " ".join("".join(self.page.elements[element].itertext()).split())[:80]
        return {"snapshot": self.snapshot, "element": element, "label": text if label is None else label}

    def click(self, selector):
        return self.act("click", target=self.target(selector))

    def select(self, selector, text):
        return self.act("select", target=self.target(selector, ""), text=text)

    def fill(self, selector, label, form=""):
        return self.act("fill", target=self.target(selector, label), form=form)

    def search(self, words):
        return self.act("search", words=words)

    def look(self, *selectors, seconds):
        """Has the whole of these elements, and nothing else, in view."""
        elements = [self.element(selector) for selector in selectors]
        areas = [box.width * box.height for box in map(self.page.box, elements)]
        view = {"snapshot": self.snapshot, "window_area": 1366 * 768, "elements": elements, "areas": areas}
        self.act("view", duration=round(seconds * 1000), **view)
        self.time += round(seconds * 1000)

    def leave(self):
        return self.act("leave", duration=self.time - self.began)


def now():
    return time.time_ns() // 1_000_000
