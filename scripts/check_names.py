"""Fails if two of the daemon's types, or two of the content scripts' functions, share a name.

A name should mean one thing wherever it stands. Content scripts have one scope, where a later function silently
replaces an earlier one.
"""

import ast
import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FUNCTION = re.compile(r"^(?:async )?function\*? (\w+)", re.MULTILINE)


def type_name(statement: ast.stmt) -> str | None:
    match statement:
        case ast.ClassDef(name=name) | ast.TypeAlias(name=ast.Name(id=name)):
            return name.lstrip("_")
        case ast.Assign(targets=[ast.Name(id=name)]) if name.lstrip("_")[:1].isupper() and not name.isupper():
            return name.lstrip("_")
    return None


if __name__ == "__main__":
    modules = defaultdict(list)
    for path in sorted(ROOT.glob("daemon/pagetrail/**/*.py")):
        for name in filter(None, map(type_name, ast.parse(path.read_bytes()).body)):
            modules[name].append(path.relative_to(ROOT).as_posix())
    for path in sorted(ROOT.glob("extension/content/**/*.js")):
        for name in FUNCTION.findall(path.read_text(encoding="utf-8")):
            modules[name].append(path.relative_to(ROOT).as_posix())
    shared = [f"{name} is defined in {' and '.join(paths)}" for name, paths in modules.items() if len(paths) > 1]
    sys.exit("\n".join(shared) or None)
