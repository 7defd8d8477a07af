"""What is struck out, raised or a picture is known alike with a browser and without one."""

import msgspec
import pytest

from pagetrail.page.frames import empty_frames
from pagetrail.page.links import at_address
from pagetrail.page.marks import is_raised, is_struck
from pagetrail.page.markup import parse_markup
from pagetrail.page.pictures import picture_of
from pagetrail.page.sources.model import SavedPage
from pagetrail.page.tree import PageTree, decode_snapshot
from support.pages import with_renderer

URL = "https://shop.test/teas/oolong"
MARKUP = """<!doctype html><style>
.was {text-decoration: red line-through} .gone {text-decoration-line: line-through} .kept {text-decoration: none}
.up {vertical-align: super} .small {font-size: 60%} .nudged {position: relative; top: -.4em}
.photo {width: 80px; height: 80px} .a {background: #eee url(/Img/A.jpg) no-repeat} .b {background-image: url("/b.png")}
</style>
<p>Was <span class=was id=struck-in-text>$30 <b id=struck-from-around>net</b></span> now <span id=now>$20</span>
<p id=struck-in-parts><span class=gone>$30</span> <del id=struck-by-tag>$40</del>
<p id=partly><s>$30</s> $20 <span class="was kept" id=overruled>$5</span>
<p>$1<span class=up id=raised-up>95</span> $2<span class=small id=raised-small>95</span>
$3<span class=nudged id=raised-nudged>95</span> $4<sup id=raised-by-tag>95</sup> $5<span id=level>95</span>
<table><tr><td style="vertical-align: top" id=cell>95</table>
<div class="photo a" id=a></div><a id=b><div class="photo b"></div></a>
<div class="photo a" id=c style="background-image: linear-gradient(red, blue), url('c (1).jpg')"></div>"""


@pytest.fixture(scope="module", params=["rendered", "parsed"])
def page(request):
    if request.param == "parsed":
        return parse_markup(MARKUP, URL)
    return at_address(PageTree(with_renderer(lambda renderer: renderer.render_saved(SavedPage(MARKUP, URL)))), URL)


def named(page):
    return {element.get("id"): element for element in page.elements if element.get("id")}


@pytest.mark.parametrize(("test", "mark"), [(is_struck, "struck"), (is_raised, "raised")])
def test_just_the_marked_elements_are_known_as_such(page, test, mark):
    found = [name for name, element in named(page).items() if test(page, element)]
    assert found == [name for name in named(page) if name.startswith(mark)]


def test_a_background_is_a_picture(page):
    assert [picture_of(page, named(page)[name]) for name in "abc"] == [
        "https://shop.test/Img/A.jpg",
        "https://shop.test/b.png",
        "https://shop.test/teas/c (1).jpg",
    ]


def test_a_snapshot_from_before_the_marks_falls_back_on_tags(page):
    stored = msgspec.to_builtins(page.snapshot)
    stored["styles"] = [dict(list(style.items())[:5]) for style in stored["styles"]]
    old = PageTree(decode_snapshot(msgspec.json.encode(stored)))
    marked = [name for name, element in named(old).items() if is_struck(old, element) or is_raised(old, element)]
    assert marked == ["struck-by-tag", "raised-by-tag"]


def test_an_erased_frame_leaves_no_picture():
    framed = "<base href=https://ads.test/><style>p {background: url(https://ads.test/ad.png)}</style><p>"
    snapshot = parse_markup(f'<iframe srcdoc="{framed}"></iframe>', URL).snapshot
    assert b"ad.png" in msgspec.json.encode(snapshot)
    emptied, _ = empty_frames(PageTree(snapshot), lambda site: site == "ads.test")
    assert b"ad.png" not in msgspec.json.encode(emptied)
