"""A page that is parsed without a browser has the tree that Chromium's capture gives."""

import time
from html import escape

import pytest

from pagetrail.blocks import segment
from pagetrail.errors import PagetrailError
from pagetrail.page.links import at_address
from pagetrail.page.markup import parse_markup
from pagetrail.page.sources.model import SavedPage
from pagetrail.page.text import visible_text
from pagetrail.page.tree import PageTree
from pagetrail.protocol.messages import MAX_ELEMENTS, MAX_SNAPSHOT_BYTES
from support.pages import with_renderer

URL = "https://shop.test/teas/oolong"


def rendered_and_parsed(markup, **kind):
    snapshot = with_renderer(lambda renderer: renderer.render_saved(SavedPage(markup, URL, **kind)))
    return at_address(PageTree(snapshot), URL), parse_markup(markup, URL, **kind)


def content(page):
    """Every element by its number, with its parent as drawn and all that it holds."""
    return [
        (element.tag, parent, dict(element.attrib), element.text or "", element.tail or "")
        for element, parent in zip(page.elements, page.parents, strict=True)
    ]


def text(page):
    return visible_text(page, page.root)


def assert_same_tree(markup, **kind):
    rendered, parsed = rendered_and_parsed(markup, **kind)
    assert content(parsed) == content(rendered)
    assert (parsed.title, text(parsed)) == (rendered.title, text(rendered))
    return parsed


def cases(argument, **by_name):
    return pytest.mark.parametrize(argument, by_name.values(), ids=by_name)


@cases(
    "body",
    implied_end_tags="<p>a<p>b<ul><li>c<li>d</ul><dl><dt>e<dd>f</dl>",
    implied_table_parts="<table><col><tr><td>a<td>b<tr><th>c</table>",
    content_misplaced_in_a_table="<table>a<b>b</b><form><input type=hidden><tr><td>c</table>",
    misnested_formatting="<b>a<i>b</b>c</i><a href=/1>d<div>e<a href=/2>f</a></div>",
    stray_end_tags="a</p>b</br>c</div>d</body><p>e</html><p>f",
    second_body_tag="<p>a<body class=late><html lang=en>",
    self_closed_html_tag="<div/>a<span/>b",
    comments_and_instructions="a<!-- <p>b --> c<?php echo '<i>' ?>d<![CDATA[e]]><!-->f",
    entities="<p title='&lt;a&gt; &quot;&amp;&nbsp;'>&copy &notit; &#x1F375; &#150; &amp;nbsp;&nbsp;]]&gt;",
    line_breaks="<pre>\n\na\r\nb&#13;</pre><p title='a\nb\tc&#13;'>d",
    control_characters="<p title='a\x01b\x0cc'>d\x00e\x08f\x0bg\ufffeh&#1;",
    odd_attribute_names='<p @click=a :b=c x:y=d 1e=f g"h=i =j _x0041_=k é=l 🍵=m xmlns=n xmlns:o=p>q',
    odd_tag_names="<o:p>a</o:p><my-é>b</my-é><a@b>c</a@b><a<b>d</a<b><a\x01>e",
    repeated_attribute="<p id=a id=b ID=c>d",
    noscript="<noscript><p>a</p><img src=/a.png></noscript><noscript>b</noscript>",
    template="<template><p>a<template><i>b</i></template></template><p>c",
    scripts_and_styles="<script>if (a<b) '</p>'</script><style>p>a{}</style><p>a",
    json_ld="""<script type="application/ld+json">{"name": "<b>A &amp; B</b>"}</script>""",
    raw_text="<xmp><b>a</b></xmp><noembed><b>b</b></noembed><noframes><b>c</b></noframes><plaintext><b>d",
    svg="<svg viewbox='0 0 9 9'><title>a</title><lineargradient/><a xlink:href=/b><text y=9>c</text></a>"
    "<foreignObject width=9 height=9><p>d</p></foreignObject></svg>",
    mathml="<math><semantics><mrow><mi>x</mi><mo>=</mo><mn>1</mn></mrow><annotation>x=1</annotation></semantics></math>",
    select="<select><optgroup label=a><option>b<option selected>c</optgroup><hr><option>d</select>",
    list_box="<select multiple><option>a<option>b</select>",
    nesting_past_the_browsers_limit="<div>" * 600 + "a<p>b",
    shadow_root="<div><template shadowrootmode=open><p>a</p></template></div><p>b",
    closed_shadow_root="<div><template shadowrootmode=closed><p>a</p></template></div><p>b",
    second_shadow_root="<div><template shadowrootmode=open>a</template><template shadowrootmode=open>b</template></div>",
    shadow_root_on_an_unfit_host="<ul><template shadowrootmode=open><li>a</template></ul>",
    nested_shadow_roots="<x-a><template shadowrootmode=open><x-b><template shadowrootmode=open><i>a</i></template></x-b>"
    "</template></x-a><x-c><template shadowrootmode=open><b>b</b></template></x-c>",
    slots="<x-a><template shadowrootmode=open><slot name=n><i>a</i></slot><slot></slot><slot name=o><i>b</i></slot>"
    "</template><p>c</p>d<p slot=n>e</p><p slot=none>f</p></x-a>",
    inline_frame="<iframe srcdoc='<p>a<iframe srcdoc=\"<b>b</b>\"></iframe>'>c</iframe><p>d",
    empty_frame="<iframe></iframe><iframe src=about:blank></iframe>",
    frame_in_a_shadow_root="<div><template shadowrootmode=open><iframe srcdoc='<p>a'></iframe></template></div>"
    "<iframe srcdoc='<p>b'></iframe>",
)
def test_elements_are_numbered_and_filled_as_in_the_browser(body):
    assert_same_tree(f"<!doctype html><title> A\n title </title><body>{body}")


def test_noscript_in_the_head_ends_it_as_with_scripts_off():
    assert_same_tree("<head><noscript><link rel=a><img src=/a.png></noscript><title>a</title></head><p>b")


def test_a_page_without_a_doctype_keeps_a_table_in_its_paragraph():
    assert assert_same_tree("<p>a<table><tr><td>b</table>").root.find("body/p/table") is not None


def test_a_relative_base_is_resolved_against_the_address():
    for page in rendered_and_parsed("<base target=_top><base href=../shop/><base href=/other/><p>a"):
        assert page.base_url(page.root) == "https://shop.test/shop/"


@cases(
    "body",
    hidden_attribute="<p hidden>no</p><p hidden style=display:block>yes</p>",
    hidden_until_found="<div hidden=until-found><p>no</p></div>yes",
    text_hidden_until_found="<div hidden=until-found>no</div>yes",
    closed_details="<details><summary>yes</summary><p>no</p><summary>no</summary></details>",
    open_details="<details open><summary></summary><p>yes</p></details>",
    dialogs="<dialog>no</dialog><dialog open>yes</dialog><div popover>no</div>",
    media_fallback="<video><p>no</p></video><audio controls><p>no</p></audio>yes",
    inline_style="<p style='color:red; DISPLAY : None'>no</p><p style='/*display:none*/'>yes</p>",
    visibility="<div style=visibility:hidden>no<p style=visibility:visible>yes</p></div>",
    opacity="<p style=opacity:0>no</p><p style=opacity:.5>yes</p>",
    collapsed_panel="<p style='max-height:0;overflow:hidden'>no</p><p style=height:0>yes</p>",
    screen_reader_text="<p style='position:absolute;width:1px;height:1px;clip:rect(0,0,0,0)'>no</p>"
    "<p style='position:absolute;left:-9999px'>no</p>yes",
    combinators="<style>div > .a, [data-b] + p {display:none}</style><div><p class=a>no</div><p class=a data-b>yes<p>no",
    specificity="<style>#a {display:block} p.b, .b {display:none}</style><p id=a class=b>yes<p class=b>no",
    later_rule="<style>.a {display:none} .b {display:block}</style><p class='b a'>yes<p class=a>no",
    important="<style>.a {display:none !important}</style><p class=a style=display:block>no</p>yes",
    layers="<style>p {display:block} @layer a {#a, div {display:none}}</style><p id=a>yes</p><div>no</div>",
    media_queries="<style>@media (max-width:600px) {.a {display:none}} @media screen and (width >= 60em) {.b {display:none}}"
    "</style><style media=print>.a {display:none}</style><p class=a>yes<p class=b>no",
    states_and_generated_content="<style>p:hover, p::after {display:none} div:not(:focus) {display:none}</style>"
    "<p>yes</p><div>no</div>",
    nesting="<style>.a {color:red; & .b, > i {display:none} &.c {display:none} display:block; u {b {display:none}}}</style>"
    "<div class=a>yes<p class=b>no</p><i>no</i><u><b>no</b></u></div><p class=b>yes</p><p class='a c'>no",
    nested_media_queries="<style>.a {@media (width > 600px) {display:none}} .b {@media print {display:none}}</style>"
    "<p class=a>no<p class=b>yes",
    escaped_class=r"<style>.md\:hidden {display:none}</style><p class=md:hidden>no</p>yes",
    braces_in_strings="<style>a {content:'}'} /* } */ .a {background:url(a;b); display:none}</style><p class=a>no</p>yes",
    unknown_selector="<style>p:nonsense {display:none} div {display:none}</style><p>yes</p><div>no</div>",
    sheet_in_a_template="<template><style>p {display:none}</style></template><p>yes",
    sheet_in_noscript="<noscript><style>p {display:none}</style></noscript><p>no</p>yes",
    sheet_in_a_shadow_root="<div><template shadowrootmode=open><style>p {display:none}</style><p>no</template></div><p>yes",
    host_rule="<div><template shadowrootmode=open><style>:host {display:none}</style><p>no</template></div>yes",
    hidden_frame="<iframe hidden srcdoc='<p>no'></iframe>yes",
)
def test_what_the_markup_hides_is_not_shown(body):
    rendered, parsed = rendered_and_parsed(f"<!doctype html><body>{body}")
    assert [style.shown for style in parsed.styles] == [style.shown for style in rendered.styles]
    assert text(parsed) == text(rendered)
    assert "yes" in text(parsed)


def test_classes_match_in_any_case_without_a_doctype():
    assert text(assert_same_tree("<style>.Gone {display:none}</style><p class=gONE>no</p>yes")) == "yes"


def test_words_are_parted_by_boxes_and_not_by_phrases():
    body = "<b>$1</b><sup>99</sup><div style=display:flex><i>a</i><i>b</i></div><div style=display:inline>c</div>d"
    assert text(assert_same_tree(body)) == "$199 a b cd"


def test_fonts_have_the_browsers_sizes_and_weights():
    rendered, parsed = rendered_and_parsed(
        "<!doctype html><style>html {font-size:125%} .a {font:bold 1.5rem/2 serif} .b {font-size:.5em}</style>"
        "<h1>a</h1><h3>b</h3><div class=a>c<p class=b>d</div><p><small>e</small> f <strong>g</strong><p><font size=5>h"
    )
    fonts = [[(round(style.font_size), style.font_weight) for style in page.styles] for page in (rendered, parsed)]
    assert fonts[0] == fonts[1]


@cases(
    "layout",
    flex="body {display:flex} aside {width:300px} main {flex:1}",
    floats="aside {float:left; width:22%} main {float:right; width:78%}",
    stacked="aside {width:300px}",
)
def test_a_sidebar_is_placed_about_where_the_browser_draws_it(layout):
    rendered, parsed = rendered_and_parsed(
        f"<!doctype html><style>{layout}</style><aside>Teas</aside><main>{'Oolong is a tea. ' * 40}</main>"
    )
    for number in (len(parsed) - 2, len(parsed) - 1):
        estimated, drawn = parsed.box(number), rendered.box(number)
        assert [estimated.x, estimated.width] == pytest.approx([drawn.x, drawn.width], abs=25)


def test_blocks_are_those_of_the_rendered_page():
    links = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Green", "Black", "White", "Oolong"))
    sections = "".join(
        f"<section><h2>{name}</h2><p>{'Steep it well. ' * 30}</section>" for name in ("Taste", "Brewing")
    )
    pages = rendered_and_parsed(
        f"<!doctype html><header><nav><ul>{links}</ul></nav></header><main><h1>Oolong</h1>{sections}</main>"
        "<div hidden><h2>Basket</h2><p>It is empty.</div><footer><p>© The tea shop</footer>"
    )
    rendered, parsed = (
        [(block.id, block.name, block.role, block.elements) for block in segment(page)] for page in pages
    )
    assert parsed == rendered
    assert {"Header", "Footer"} <= {role for _, _, role, _ in parsed}


def test_a_saved_snapshot_reads_as_the_parsed_page():
    parsed = parse_markup("<p hidden>a</p><div><template shadowrootmode=open><slot></slot></template><p>b</div>", URL)
    saved = PageTree(parsed.snapshot)
    saved.check()
    assert (content(saved), saved.styles) == (content(parsed), parsed.styles)


@cases(
    "body",
    field_values="<input type=hidden name=a value=hunter2><input type=password value=hunter2 data-was=hunter2>",
    choices="<input type=radio class='a is-checked' value=hunter2 checked><input type=submit value=Send>",
    typed_text="<textarea>hunter2</textarea><div contenteditable><b title=hunter2>hunter2</b></div>",
    code_editor="<div class=CodeMirror><pre>hunter2</pre></div>",
    frame_in_an_editor="<div contenteditable><iframe srcdoc=hunter2></iframe></div>",
    meta_tags="<meta name=csrf-token content=hunter2><meta name=x content=hunter2><meta property=og:title content=Tea>",
    code="<script>key = 'hunter2'</script><p onclick=hunter2()><a href='javascript:hunter2()'>a</a>",
    inline_data="<img src='data:image/png;base64,hunter2'><p style='background:url(data:a,hunter2)'>",
    attribute_named_as_a_secret="<p data-api-key=hunter2 data-session-id=hunter2 nonce=hunter2>",
)
def test_secrets_are_blanked_as_in_the_browser(body):
    page = assert_same_tree(f"<!doctype html><body>{body}")
    assert "hunter2" not in repr(page.snapshot)


def test_a_shadow_root_in_an_editor_is_left_out():
    editor = "<div contenteditable><p><template shadowrootmode=open><b>hunter2</b></template></div>"
    assert "hunter2" not in repr(parse_markup(editor, URL).snapshot)


def test_what_only_resembles_a_secret_is_kept():
    body = "<a href='/a?author=ann&amp;passenger=2' data-secretary='Ann'>The secret: butter</a>"
    assert body.replace("'", '"') in assert_same_tree(body).xml


@cases(
    ("markup", "charset"),
    undeclared_utf8=("<p>Café №".encode(), None),
    meta_charset=("<meta charset=koi8-r><p>Чай".encode("koi8-r"), None),
    meta_content_type=(
        "<meta http-equiv=content-type content='text/html; charset=shift_jis'><p>烏龍茶".encode("sjis"),
        None,
    ),
    seven_bit_encoding=("<meta charset=iso-2022-jp><p>烏龍茶".encode("iso-2022-jp"), None),
    latin1_means_windows_1252=("<meta charset=iso-8859-1><p>“Café” €".encode("cp1252"), None),
    utf8_under_an_old_declaration=("<meta charset=iso-8859-1><p>Café".encode(), None),
    undeclared_windows_1252=("<p>“Café” €".encode("cp1252"), None),
    header_over_meta=("<meta charset=utf-8><p>Чай".encode("cp1251"), "windows-1251"),
    byte_order_mark_over_header=("<p>Café".encode("utf-16"), "windows-1251"),
    unknown_label=("<meta charset=koi8-r><p>Чай".encode("koi8-r"), "nonsense"),
)
def test_bytes_are_decoded_as_in_the_browser(markup, charset):
    assert text(assert_same_tree(markup, charset=charset)) in ("Café №", "Чай", "烏龍茶", "“Café” €", "Café")


def test_half_a_surrogate_pair_is_left_out():
    assert text(parse_markup("<p>a\ud83db", URL)) == "ab"


def xhtml(body):
    return (
        '<?xml version="1.0"?><!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "xhtml1-strict.dtd">'
        f'<html xmlns="http://www.w3.org/1999/xhtml" xml:lang="en"><head><title/></head><body>{body}</body></html>'
    )


@cases(
    "body",
    self_closed_tags="<script/><div/><p>a</p><textarea/><p>b</p>",
    nesting_that_html_forbids="<p><div>a</div></p><table><tr><td>b</td></tr></table>",
    entities_and_data="<p>&nbsp;&eacute;&amp;<![CDATA[<b>&eacute;]]><!-- a -->b</p>",
    svg='<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><linearGradient/></svg>',
    sheet="<style>p > b {display:none}</style><p><b>a</b>b</p>",
    secrets='<input value="a"/><textarea>b</textarea>',
)
def test_xhtml_is_read_as_xml(body):
    assert_same_tree(xhtml(body), is_xhtml=True)


def test_malformed_xhtml_is_refused_with_its_place():
    with pytest.raises(PagetrailError, match=r"XHTML is malformed.*line 2"):
        parse_markup(xhtml("\n<p>a<br></p>"), URL, is_xhtml=True)


def test_xhtml_reads_no_file_that_an_entity_names(tmp_path):
    (file := tmp_path / "notes.txt").write_text("private")
    with pytest.raises(PagetrailError, match="XHTML is malformed"):
        parse_markup(f'<!DOCTYPE a [<!ENTITY b SYSTEM "{file.as_uri()}">]><a>&b;</a>', URL, is_xhtml=True)


def test_a_page_past_the_size_limit_is_refused():
    with pytest.raises(PagetrailError, match="larger than the limit of 64 MB"):
        parse_markup(bytes(MAX_SNAPSHOT_BYTES + 1), URL)


@cases(
    "markup",
    nesting="<div>" * 100_000,
    attributes=f"<p {' '.join(f'a{number}' for number in range(100_000))}>",
)
def test_what_would_take_the_parser_minutes_is_refused_at_once(markup):
    started = time.process_time()
    with pytest.raises(PagetrailError, match="nested too deeply, or has too many attributes"):
        parse_markup(markup, URL)
    assert time.process_time() - started < 2


def test_elements_past_the_limit_are_trimmed():
    page = parse_markup("<br>" * (MAX_ELEMENTS + 1), URL)
    assert (len(page), page.trimmed) == (MAX_ELEMENTS, True)


def test_frames_past_the_limit_of_nesting_are_trimmed():
    markup = "<p>a"
    for _ in range(25):
        markup = f'<iframe srcdoc="{escape(markup)}"></iframe>'
    assert parse_markup(markup, URL).trimmed


@cases(
    "piece",
    paragraphs="<p class=a>a <b>b</b></p>",
    rows="<tr><td>a<td>b",
    options="<select><option>a<option>b</select>",
    shadow_roots="<div><template shadowrootmode=open><slot></slot></template><p>a</div>",
)
def test_time_grows_in_step_with_the_page(piece):
    def seconds(count):
        started = time.process_time()
        assert parse_markup(f"<style>.a b {{display:none}}</style><table>{piece * count}", URL).snapshot
        return time.process_time() - started

    # Sixteen times as much would take 256 times as long if the time were quadratic.
    assert seconds(8_000) < 64 * seconds(500)
