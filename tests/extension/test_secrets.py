"""Secrets that a page prints or links to are masked, and what only looks like them is kept."""

import json

import pytest

from support.pages import render

# Put together here, so that no scanner takes them for real ones.
TAIL = "Zq9xW8vU7tS6rQ5pO4nM3lK2jI1hG0fEdCbA"
KEY_LINES = [f"MIIE{number}{TAIL}{TAIL[:23]}" for number in range(3)]
KEY = ["-----BEGIN RSA PRIVATE" + " KEY-----", *KEY_LINES, "Zq9xAg==", "-----END RSA PRIVATE" + " KEY-----"]
PRINTED = {
    "a card": ("<p>Pay with 4000 1234 5678 9017 today", "9017"),
    "an ungrouped card": ("<p>5555555555554444", "4444"),
    "a card in CSV": ("<pre>1001,5555555555554444,12/29</pre>", "4444"),
    "a password in a query": ("<code>jdbc:mysql://db/x?user=a&password=hunter2</code>", "hunter2"),
    "a widget's choice": ("<div class=ts-control><div data-value=Quaker>Quaker</div></div>", "Quaker"),
    "a chosen option's class": ("<div role=option class='option is-selected'>Quaker</div>", "selected"),
    "a short bearer token": ("<code>authorization: bearer 17|kQ9xZr4Tw2Lm</code>", "kQ9x"),
    "a prefix apart, after a word": (f"<p>Key <span>sk_live_</span><span>{TAIL[:24]}</span></p>", "Zq9x"),
    "American Express": ("<p>3782-822463-10005", "10005"),
    "a card in four parts": ("<p><span>4000</span> <span>1234</span> <span>5678</span> <span>9017</span>", ">1234"),
    "a card in an attribute": ("<p data-number='4000123456789017'>", "9017"),
    "a key": (f"<pre>{chr(10).join(KEY)}</pre>", "Zq9x"),
    "a key, a line to a row": ("<table>" + "".join(f"<tr><td>{n}<td>{line}" for n, line in enumerate(KEY)), "Zq9x"),
    "a key in JSON": (f"<pre>{json.dumps({'k': chr(10).join(KEY)})}</pre>", "Zq9x"),
    "an authenticator's address": ("<code>otpauth://totp/Shop:me?secret=JBSWY3DPEHPK3PXP</code>", "JBSW"),
    "its picture": ("<img src='/qr?data=otpauth%3A%2F%2Ftotp%2FShop%3Fsecret%3DJBSWY3DPEHPK3PXP'>", "JBSW"),
    "its key": ("<p>Or enter this key: <b>JBSW Y3DP EHPK 3PXP</b>", "Y3DP"),
    "a password in an address": ("<code>postgres://app:hunter2@db.test/shop</code>", "hunter2"),
    "a token that markup parts": (f"<code><b>ghp_</b>{TAIL}</code>", "Zq9x"),
    **{
        prefix: (f"<p>Copy {prefix}{TAIL} now", "Zq9x")
        for prefix in ("ghp_", "npm_", "hf_", "sk-", "whsec_", "Bearer ")
    },
    "e-mail in a path": ("<a href='/members/orla.finch@post.example/settings'>", "finch"),
    "encoded e-mail": ("<a href='/in?next=%2Fu%2Forla.finch%2540post.example'>", "finch"),
    "e-mail in a list": ("<a href='/write?to=Orla+%3Corla.finch@post.example%3E,x@y.example'>", "finch"),
    "e-mail in a fragment": ("<a href='/#orla.finch@post.example'>", "finch"),
    "mailto": ("<a href='MAILTO:orla.finch@post.example?cc=tam.finch@post.example'>", "finch"),
    "e-mail in attributes": ("<i title='Ask orla.finch@post.example' data-who=orla.finch@post.example></i>", "finch"),
    "e-mail in a meta tag": ("<meta name=author content='orla.finch@post.example'>", "finch"),
    "a session in an attribute": (
        "<i data-session=abcdef data-x='session=abcdef; a=1' data-y=\"{pass: 'abcdef'}\">",
        "abcdef",
    ),
}
ORDINARY = [
    "ISBN 9780306406157, order 4000123456789012, EAN 4006381333931",
    "0.4000123456789017 and 1234567890123456785",
    "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "Set npm_config_registry, or hf_hub_download; tokens begin with ghp_ or github_pat_",
    "ASIA PACIFIC CODE WORD LIST",
    "Write to sales@shop.example",
    f"A key begins {KEY[0]} and goes on for many lines",
]
ORDINARY_ADDRESSES = [
    "/img/logo@2x.png",
    "/npm/chart.js@4.4.0/dist/chart.min.js",
    "/@orla/notes",
    "/@orla@social.example",
    "/maps/@51.5,-0.12,15z",
    "/item/4000123456789017",
]
PROSE = {
    "description": 'Session: 90 minutes. Pass: 3-day. The secret: butter. Signature: "House blend". Token=one ride.',
    "session": "Morning keynote",
    "educationalCredentialAwarded": "BSc",
    "hasCredential": {"credentialCategory": "degree", "name": "MA"},
}


def published(data):
    page = render(f"<script type=application/ld+json>{json.dumps(data)}</script>")
    return json.loads(page.root.findtext(".//script"))


@pytest.mark.parametrize("name", PRINTED)
def test_a_secret_of_unmistakable_shape_is_masked(name):
    html, telling = PRINTED[name]
    assert telling in html and telling not in render(html).snapshot.xml


@pytest.mark.parametrize("text", ORDINARY)
def test_text_that_only_looks_like_one_is_kept(text):
    assert render(f"<p>{text}</p>").root.findtext(".//p") == text


def test_numbers_in_neighbouring_cells_are_no_card():
    assert "•" not in render("<table><tr><td>4000<td>1234<td>5678<td>9017</table>").snapshot.xml


@pytest.mark.parametrize("address", ORDINARY_ADDRESSES)
def test_an_ordinary_address_is_kept(address):
    assert render(f"<a href='{address}'>x</a>").root.find(".//a").get("href") == address


def test_pages_of_two_members_keep_different_addresses():
    links = "".join(f"<a href='https://shop.test/members/{name}@post.example/'>x</a>" for name in ("orla", "tam"))
    urls = set(render(links).root.xpath("//a/@href"))
    assert len(urls) == 2 and "post.example" not in "".join(urls)


def test_prose_in_structured_data_is_kept_whole():
    assert published(PROSE) == PROSE
    assert render("<i data-session='Morning keynote' data-note='Session: 90 minutes'>").root.find(".//i").values() == [
        "Morning keynote",
        "Session: 90 minutes",
    ]


def test_credentials_in_structured_data_are_not():
    data = {"accessToken": "abc", "session": "9f8e7d6c5b", "note": "Use password: hunter22", "url": "/a?token=abc"}
    assert published(data) == {"accessToken": "", "session": "", "note": "Use password: ", "url": "/a?token="}


def test_a_secret_that_is_copied_in_whole_or_part_is_masked(chromium, daemon, sites):
    daemon.show(chromium, sites.add("/", f"<p>Card 4000 1234 <b id=a>5678 9017</b><p><code id=b>ghp_{TAIL}</code>"))
    for selector in ("#a", "#b"):
        chromium.select(selector)
        chromium.press("Control+c")
    chromium.goto("about:blank")
    daemon.wait_for_entry("Left")
    assert [sentence.split('"')[1] for sentence in daemon.sentences("--action", "copy")] == ["•••", "•••"]
    assert daemon.places_holding("5678 9017") == daemon.places_holding(TAIL) == []
