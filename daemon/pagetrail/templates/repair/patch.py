"""Makes a proposed change in a template file."""

from pagetrail.errors import PagetrailError
from pagetrail.records.model import Drift
from pagetrail.templates.edit.editor import TemplateEditor


def patched(data: bytes, drift: Drift) -> bytes:
    """The file with the drift's selector and evidence in place of the old ones."""
    editor = TemplateEditor(data)
    if (rule := editor.rule_at(drift.line, drift.selector)) is None:
        raise PagetrailError(f"{drift.file} has changed since this was proposed; mend it by hand")
    editor.set_selector(rule, drift.xpath)
    if drift.evidence and rule.children("evidence"):
        editor.set_evidence(rule, drift.evidence)
    return editor.content
