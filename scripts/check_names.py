"""Fails if two of the daemon's types share a name, so that a name means one thing wherever it stands."""

import ast
import sys
from collections import defaultdict
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "daemon" / "pagetrail"


def type_name(statement: ast.stmt) -> str | None:
    match statement:
        case ast.ClassDef(name=name) | ast.TypeAlias(name=ast.Name(id=name)):
            return name.lstrip("_")
        case ast.Assign(targets=[ast.Name(id=name)]) if name.lstrip("_")[:1].isupper() and not name.isupper():
            return name.lstrip("_")
    return None


if __name__ == "__main__":
    modules = defaultdict(list)
    for path in sorted(PACKAGE.rglob("*.py")):
        for name in filter(None, map(type_name, ast.parse(path.read_bytes()).body)):
            modules[name].append(path.relative_to(PACKAGE).as_posix())
    shared = [f"{name} is defined in {' and '.join(paths)}" for name, paths in modules.items() if len(paths) > 1]
    sys.exit("\n".join(shared) or None)
