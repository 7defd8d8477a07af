"""A picture has one address, before a script loads it and after."""

import pytest

import pagetrail
from support.reading import template

REAL = "https://shop.test/img/arc.jpg"


def pictures(markup, selector):
    templates = pagetrail.Templates.from_text(template(value="*").replace('css="*"', selector))
    records = pagetrail.parse(markup, "https://shop.test/lamps").extract(templates)
    return [value for record in records for value in record.fields.get("value", [])]


@pytest.mark.parametrize("selector", ['css="img"', 'xpath="//p//img/@src"', 'css="p"'])
@pytest.mark.parametrize(
    "markup",
    [
        "<img src=/img/arc.jpg>",
        "<img src=/img/blank.gif data-src=/img/arc.jpg>",
        "<img src=/img/arc-blurred.jpg data-lazy-src=/img/arc.jpg>",
        "<img data-original=/img/arc.jpg>",
        "<img src='data:image/gif;base64,R0lG' data-srcset='/img/w_1,h_1/s.jpg 300w,/img/arc.jpg 900w'>",
        "<img src=/img/spacer.gif srcset='/img/small.jpg, /img/arc.jpg 2x'>",
        "<img src=/img/arc.jpg srcset='/img/large.jpg 2x' data-image=/img/zoom.jpg data-lazy=true>",
        "<picture><source srcset=/img/arc.jpg><img></picture>",
        "<picture><source srcset=/img/arc.webp><img src=/img/arc.jpg></picture>",
        "<img src=/theme/lazy_placeholder.gif><noscript><img src=/img/arc.jpg></noscript>",
        "<noscript><img src=/img/small.jpg></noscript><img data-src=/img/arc.jpg>",
    ],
)
def test_a_lazy_image_gives_its_real_address(markup, selector):
    assert pictures(f"<p>{markup}", selector) == [REAL]


def test_an_open_width_is_the_widest_on_offer():
    markup = "<img data-src='/arc_{width}x.jpg' data-widths='[180, 1080, 540]'>"
    assert pictures(markup, 'css="img"') == ["https://shop.test/arc_1080x.jpg"]


def test_a_stand_in_is_no_picture_but_a_product_may_be_named_like_one():
    markup = "<img src=/blank.gif><img src='data:,'><img src=/lazy-susan.jpg><img src=/pixel.png>"
    assert pictures(markup, 'css="img"') == ["https://shop.test/lazy-susan.jpg", "https://shop.test/pixel.png"]


@pytest.mark.parametrize(
    ("markup", "selector"),
    [
        ("<p style='color: red; background: #fff url( /img/arc.jpg ) center'>", 'css="p"'),
        ("<p style='background: url(/blank.gif)' data-bg=/img/arc.jpg>", 'css="p"'),
        ("<p style='--photo: url(\"/img/arc.jpg\")'>", 'css="p"'),
        ("<p style='background-image: url(/img/arc.jpg)'>New", 'xpath="//p/@style"'),
    ],
)
def test_a_background_gives_its_address(markup, selector):
    assert pictures(markup, selector) == [REAL]
