"""Writes extension/protocol.d.ts from the daemon's protocol. A test fails when the two differ."""

import json
from pathlib import Path
from typing import get_args

from msgspec import Struct, inspect

from pagetrail.protocol import connection, messages, tools

TARGET = Path(__file__).parents[1] / "extension" / "protocol.d.ts"
SCALARS = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.RawType: "AnyAction",
}


def typescript(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.ListType():
            return f"Array<{typescript(kind.item_type)}>"
        case inspect.DictType():
            return f"Record<string, {typescript(kind.value_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(typescript, kind.item_types))}]"
        case inspect.UnionType():
            return " | ".join(map(typescript, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
    return SCALARS[type(kind)]


def interface(message: type[Struct]) -> list[str]:
    info = inspect.type_info(message)
    assert isinstance(info, inspect.StructType)
    tag = [f'    {info.tag_field}: "{info.tag}";'] if info.tag and message is not messages.Action else []
    fields = [f"    {field.name}{'' if field.required else '?'}: {typescript(field.type)};" for field in info.fields]
    return [f"  interface {message.__name__} {{", *tag, *fields, "  }"]


def declarations() -> str:
    lines = ["// Written by scripts/generate_types.py from daemon/pagetrail/protocol/, which explains each message."]
    lines.append("declare namespace Protocol {")
    for name, value in (vars(messages) | vars(connection) | vars(tools)).items():
        if name.isupper():
            lines.append(f"  type {name} = {json.dumps(value)};")
        elif isinstance(value, type) and issubclass(value, Struct) and value is not Struct:
            lines += interface(value)
    lines.append(f"  type AnyAction = {' | '.join(kind.__name__ for kind in get_args(messages.AnyAction))};")
    return "\n".join([*lines, "}", ""])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
