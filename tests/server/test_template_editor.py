"""Editing, switching off and deleting templates in the dashboard."""

import pytest
from playwright.sync_api import expect

from pagetrail import Trail
from pagetrail.api.notices import Notices
from pagetrail.api.template_editing import open_template, preview_text, save_text
from pagetrail.api.template_files import (
    ChangedMeanwhileError,
    bring_file_back,
    discard_file,
    read_file,
    set_aside_files,
    set_file_aside,
)
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError, TemplateError
from support.dashboard import accessibility_faults, open_dashboard
from support.outfitter import TEMPLATE, Browsing, item, page, shelf, title

HOSTILE = "</textarea><img src=x onerror=window.hacked=1>"


@pytest.fixture
def workspace(stopped_daemon):
    stopped_daemon.write_template("outfit.icdl", TEMPLATE)
    return Workspace(stopped_daemon.home, Notices())


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<!-- café -->\n{TEMPLATE}'


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (declared("ISO-8859-1").replace("\n", "\r\n"), "latin-1"),
        ("\ufeff" + declared("UTF-16"), "utf-16-be"),
        ("\ufeff" + declared("UTF-8").replace("\n", "\r\n", 3), "utf-8"),
        ("\n" + TEMPLATE.rstrip(), "utf-8"),
    ],
)
def test_saving_keeps_the_encoding_the_line_endings_and_a_link(workspace, tmp_path, text, encoding):
    (real := tmp_path / "elsewhere.icdl").write_bytes(text.encode(encoding))
    (workspace.home.templates / "linked.icdl").symlink_to(real)
    shown, stamp = open_template(workspace, "linked.icdl")
    save_text(workspace, "linked.icdl", shown.replace("Weight", "Größe €").replace("\n", "\r\n"), stamp)
    assert real.read_bytes() == text.replace("Weight", "Größe €").encode(encoding, "xmlcharrefreplace")


def test_saving_refuses_an_error_and_a_file_that_has_changed(workspace):
    text, stamp = open_template(workspace, "outfit.icdl")
    broken = text.replace("</template>", "</templat>", 1)
    assert [problem.line for problem in preview_text(workspace, "outfit.icdl", broken).problems] == [8]
    with pytest.raises(TemplateError):
        save_text(workspace, "outfit.icdl", broken, stamp)
    (workspace.home.templates / "outfit.icdl").write_text(theirs := text + "<!-- theirs -->")
    with pytest.raises(ChangedMeanwhileError):
        save_text(workspace, "outfit.icdl", text + "<!-- mine -->", stamp)
    assert read_file(workspace, "outfit.icdl") == theirs.encode()


def test_no_name_leads_out_of_the_folder(workspace):
    (outside := workspace.home.data / "outside.icdl").write_text(TEMPLATE)
    for name in ("../outside.icdl", str(outside), "", ".", "outfit.icdl\0"):
        for use_case in (open_template, discard_file, lambda *where: set_file_aside(*where, "deleted")):
            with pytest.raises(PagetrailError, match="has no file"):
                use_case(workspace, name)
    with pytest.raises(PagetrailError, match="has not been deleted"):
        discard_file(workspace, "outfit.icdl")


def test_a_text_may_be_as_large_as_a_file_and_no_larger(workspace):
    text, stamp = open_template(workspace, "outfit.icdl")
    with pytest.raises(TemplateError):
        save_text(workspace, "outfit.icdl", text + " " * 5 * 2**20, stamp)
    save_text(workspace, "outfit.icdl", text + " " * 4 * 2**20, stamp)
    assert len(read_file(workspace, "outfit.icdl")) == len(text) + 4 * 2**20


def test_namesakes_are_never_overwritten_and_a_backup_holds_what_is_off(workspace, stopped_daemon, tmp_path):
    for number, state in enumerate(("deleted", "deleted", "off")):
        set_file_aside(workspace, "outfit.icdl", state)
        stopped_daemon.write_template("outfit.icdl", f"{TEMPLATE}<!-- {number} -->")
    stopped_daemon.run("export", tmp_path / "backup", "--yes")
    assert [bring_file_back(workspace, each.file) for each in set_aside_files(workspace)] == [
        f"outfit-{number}.icdl" for number in (2, 3, 4)
    ]
    stopped_daemon.run("import", tmp_path / "backup")
    assert [each.file for each in set_aside_files(workspace)] == ["outfit.icdl.off"]


def test_a_template_is_repaired_edited_switched_off_and_deleted(client, daemon, chromium):
    daemon.write_template("outfit.icdl", template := f"{TEMPLATE}<!-- {HOSTILE} -->")
    Browsing(client)(shelf(1), item(1), page("/about", "<h1>About us</h1>"), shelf(2, ("tile", "name", "cost")))
    file, tab = daemon.home.templates / "outfit.icdl", open_dashboard(daemon, chromium)
    tab.set_viewport_size({"width": 380, "height": 600})

    def press(name, role="button"):
        assert accessibility_faults(tab) == [] and tab.evaluate("document.documentElement.scrollWidth") <= 380
        with tab.expect_navigation():
            tab.get_by_role(role, name=name, exact=True).click()

    press("Templates", "link")
    expect(tab.locator("main")).to_contain_text(f"{title(200)} repaired")
    press("Apply this repair")
    expect(tab.locator("main")).to_contain_text("outfit.icdl is repaired")
    press("Undo")
    assert file.read_text() == template

    press("Edit", "link")
    expect(tab.locator("#text")).to_have_value(template)
    expect(tab.get_by_role("group", name="Not covered")).to_contain_text("/about")
    tab.fill("#text", template.replace("</template>", "</templat>", 1))
    expect(tab.locator("#problems")).to_contain_text("line 8")
    press("Save")
    expect(tab.locator("main")).to_contain_text("Not saved: the text has an error")
    tab.fill("#text", mine := template.replace('"/shelf/.*"/>', '"/shelf/1"/>').replace("Weight", "SKU"))
    expect(tab.get_by_role("group", name="Not covered")).to_contain_text("/shelf/2")
    expect(tab.locator("#records")).to_contain_text("J-1")
    daemon.write_template(file.name, theirs := template + "\n")
    press("Save")
    assert file.read_text() == theirs
    press("Overwrite the file")
    assert file.read_text() == mine and tab.evaluate("window.hacked") is None

    price = tab.get_by_role("group", name="item.price")
    price.get_by_label("Name").fill("title")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator("#refusal")).to_have_text("there is a field item.title already")
    price.get_by_label("Name").fill("cost")
    price.get_by_label("Type").select_option("money")
    tab.get_by_role("group", name="item.weight").get_by_role("button", name="Remove").click()
    expect(tab.get_by_role("group", name="item.weight")).to_have_count(0)
    tab.get_by_label("Item covers").fill("/item/(item.id[0-9]*)\n/about")
    expect(tab.get_by_role("group", name="Covered", exact=True)).to_contain_text("/about")
    tab.get_by_label("Item leaves out").fill("/about")
    press("Save")
    assert '<has object="cost" type="money"/></concept>' in file.read_text() and HOSTILE in file.read_text()
    assert {tuple(record.fields) for record in Trail(daemon.home.data).records()} == {("title", "cost")}

    press("Back", "link")
    for buttons, records in (
        (["Switch off"], 0),
        (["Switch on"], 7),
        (["Delete", "Delete"], 0),
        (["Restore"], 7),
    ):
        for button in buttons:
            press(button)
        assert sum(Trail(daemon.home.data).concepts().values()) == records
