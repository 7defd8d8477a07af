"""Small templates, for asking a page what it shows."""

import pytest

import pagetrail

in_both_ways = pytest.mark.parametrize("browser", [True, False], ids=["rendered", "parsed"])


def template(host="shop.test", **selectors):
    """Gives the concept `thing`, with a field for each CSS selector, on every page of the host."""
    attributes = "".join(f'<has object="{name}"/>' for name in selectors)
    tags = "".join(f'<html_tag css="{css}" content="thing.{name}"/>' for name, css in selectors.items())
    return f"""<icdl host="{host}"><ontology><concept name="thing">{attributes}</concept></ontology>
<template name="Thing">{tags}</template><urls template="Thing"><url url="/.*"/></urls></icdl>"""


def values(page, css):
    records = page.extract(pagetrail.Templates.from_text(template(value=css)), use="Thing")
    return [value for record in records for value in record.fields.get("value", [])]
