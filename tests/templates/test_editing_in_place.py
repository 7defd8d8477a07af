"""A change to a template file touches nothing else in it."""

import pytest

from pagetrail.errors import PagetrailError
from pagetrail.templates.edit.editor import Finder, TemplateEditor
from pagetrail.templates.read.file import read_template_file

WRITTEN = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE icdl [<!-- it's mine --><!ENTITY shop "https://shop.test">]>
<icdl host='shop.test'>
  <!-- Café: <html_tag css="b" content="shoe.price"/> -->
  <ontology>
    <concept name="shoe">
      <has object="name" iri="schema:name"/>
      <has object="price" type="money"/>
    </concept>
  </ontology>
  <template name="Shoes" language="rdf">
    <repeatable_block css = 'ul > li'>
      <html_tag css="a"   content="Shoe.Name" />
      <html_tag css="b" content="shoe.price"/> <!-- with tax -->
    </repeatable_block>
    <statements>?shoe foaf:nick ?shoe_name .</statements>
  </template>
  <urls template="Shoes">
    <url url="&shop;/shoes"/>
  </urls>
</icdl>
"""


def editor_of(*used_elsewhere: str) -> TemplateEditor:
    return TemplateEditor(WRITTEN.encode("latin-1"), used_elsewhere)


def changes(editor: TemplateEditor) -> tuple[list[str], list[str]]:
    """The lines that went, and those that came."""
    assert read_template_file("", editor.content).problems == []
    old, new = WRITTEN.splitlines(), editor.content.decode("latin-1").splitlines()
    return [line.strip() for line in old if line not in new], [line for line in new if line not in old]


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-8", "UTF-16"])
def test_a_file_keeps_its_encoding_and_line_ends(encoding: str) -> None:
    text = WRITTEN.replace("ISO-8859-1", encoding).replace("\n", "\r\n")
    editor = TemplateEditor(text.encode(encoding))
    assert editor.content == text.encode(encoding)
    editor.set_patterns("shoes", ["https://shop.test/shoes", "/é"])
    assert editor.content == text.replace('/shoes"/>', '/shoes"/>\r\n    <url url="/é"/>').encode(encoding)


def test_a_field_is_added_to_rows_and_declared() -> None:
    editor = editor_of()
    editor.set_field("Shoes", "shoe.link", [Finder("a/@href", evidence={"in": "a"})], editor.rule_at(1, "ul > li"))
    editor.set_type("shoe.link", "url")
    added = ['      <html_tag content="shoe.link" xpath="a/@href">', '        <evidence in="a"/>', "      </html_tag>"]
    assert changes(editor) == ([], ['      <has object="link" type="url"/>', *added])


def test_a_new_selector_takes_the_old_one_s_place() -> None:
    editor = editor_of()
    editor.set_field("Shoes", "shoe.name", [Finder('h2[.="€"]')], editor.rule_at(1, "ul > li"))
    assert changes(editor)[1] == ["""      <html_tag xpath='h2[.="&#8364;"]'   content="Shoe.Name" />"""]


def test_a_removed_field_loses_its_declaration_unless_another_file_needs_it() -> None:
    alone, shared = editor_of(), editor_of("shoe.price")
    alone.remove_field("Shoes", "shoe.price")
    shared.remove_field("Shoes", "shoe.price")
    rule = '<html_tag css="b" content="shoe.price"/> <!-- with tax -->'
    assert changes(alone) == (['<has object="price" type="money"/>', rule], ["       <!-- with tax -->"])
    assert changes(shared)[0] == [rule]


def test_a_renamed_field_keeps_its_iri_and_its_statements() -> None:
    editor = editor_of()
    editor.rename_fields("Shoes", {"shoe.name": "shoe.title"})
    assert [line.strip() for line in changes(editor)[1]] == [
        '<has object="title" iri="schema:name"/>',
        '<html_tag css="a"   content="shoe.title" />',
        "<statements>?shoe foaf:nick ?shoe_title .</statements>",
    ]


def test_two_fields_can_swap_names() -> None:
    editor = editor_of()
    editor.rename_fields("Shoes", {"shoe.name": "shoe.price", "shoe.price": "shoe.name"})
    file = read_template_file("", editor.content)
    assert [(each.name, each.type) for each in file.concepts[0].attributes] == [("price", None), ("name", "money")]
    assert [rule.attribute for rule in file.templates[0].rules[0].rules] == ["price", "name"]


def test_a_broken_file_is_refused() -> None:
    with pytest.raises(PagetrailError, match="broken"):
        TemplateEditor(b'<icdl host="shop.test"><template></icdl>')
