"""The JSON that commands print."""

from datetime import UTC, datetime

from msgspec import Struct

from pagetrail.cli.output import say_json

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)


class Seen(Struct):
    words: str
    time: datetime | None = None


def test_a_struct_is_an_object_with_its_keys_in_order(capsys):
    say_json({"seen": [Seen("café")]})
    assert capsys.readouterr().out == '{"seen": [{"words": "café", "time": null}]}\n'


def test_a_time_has_seconds_and_a_numeric_offset(capsys):
    say_json(Seen("", NOON.replace(microsecond=5000)))
    assert '"2027-01-02T12:00:00+00:00"' in capsys.readouterr().out


def test_text_that_could_act_on_a_terminal_is_escaped(capsys):
    say_json(Seen("\x9b\u202e\ud800"))
    assert r'"\u009b\u202e\ud800"' in capsys.readouterr().out
