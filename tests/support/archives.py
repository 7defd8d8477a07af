"""Web archives, written by the tools that people write them with."""

import io

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from support.pages import with_renderer
from support.servers import Response

FETCHED = "2024-01-02T12:00:00Z"


def warc(answers: dict[str, Response | str], *, gzip=True, **warc_headers):
    """A request and a response for each address."""
    writer = WARCWriter(file := io.BytesIO(), gzip=gzip)
    writer.write_record(writer.create_warcinfo_record("crawl.warc", {"software": "tests"}))
    for url, given in answers.items():
        answer = given if isinstance(given, Response) else Response(given)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        asked = StatusAndHeaders("GET / HTTP/1.1", [], is_http_request=True)
        writer.write_record(writer.create_warc_record(url, "request", http_headers=asked))
        response = writer.create_warc_record(
            url,
            "response",
            payload=io.BytesIO(body),
            length=len(body),
            http_headers=StatusAndHeaders(f"{answer.status} -", list(answer.headers.items()), protocol="HTTP/1.1"),
            warc_headers_dict={"WARC-Date": FETCHED, **warc_headers},
        )
        writer.write_record(response)
    return file.getvalue()


def mhtml(url, files: dict[str, tuple[str, bytes]]):
    """The page as Chromium saves it. `files` has the type and the content of each path, the page's own among them."""

    def serve(route):
        content_type, body = files.get("/" + route.request.url.split("/", 3)[3], ("text/plain", b""))
        route.fulfill(content_type=content_type, body=body)

    def save(renderer):
        with renderer.browser.new_page() as tab:
            tab.route("**/*", serve)
            tab.goto(url)
            return tab.context.new_cdp_session(tab).send("Page.captureSnapshot")["data"].encode()

    return with_renderer(save)
