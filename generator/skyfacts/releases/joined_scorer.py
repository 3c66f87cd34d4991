"""Joining the Python modules of the newest scorer into the one file that visitors download.

`make scorer` writes that file, and `skyfacts check` holds it to the modules that the package runs.
"""

import ast
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from skyfacts import scorer
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import read_bytes
from skyfacts.scoring.editions import NEWEST

SOURCE = Path(scorer.__file__).parent

_HEADER = """\
Score replies to the skyfacts benchmark: {command} replies.jsonl

This is scorer {number}. A reply file has one {{"id": "lo-001", "reply": "..."}} a line. The questions and their
answers are read from items.json and key.json in this file's folder.
{needs}

scorer.py and scorer.mjs print the same bytes. That is why every class of characters is spelled out: the
languages, and their Unicode versions, disagree on what a letter, a digit, a space and a line are.

This file is joined from the modules in skyfacts/scorer/, each after those that it uses. To follow a reply
through it, start at the module "marking", near the end. MIT licence.
"""


def header(command: str, needs: str) -> str:
    """Return the words that open either port's file."""
    return _HEADER.format(command=command, number=NEWEST, needs=needs)


def title(module: str) -> str:
    """Return the line that parts one module from the next, without its mark of a comment."""
    return f"{'=' * 20} {module} ".ljust(100, "=")


def source_of(path: Path) -> str:
    """Return the text of a module, with the same line ends in any checkout."""
    return read_bytes(path).decode().replace("\r\n", "\n")


@dataclass
class _Module:
    """A module of the scorer, parted into its opening and the rest."""

    name: str
    docstring: str
    imports: list[ast.Import | ast.ImportFrom]
    body: str
    defined: list[str]


def _names_defined(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Assign(targets):
            return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return []


def _read_module(name: str) -> _Module:
    source = source_of(SOURCE / f"{name}.py")
    tree = ast.parse(source)
    imports = [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]
    last_of_opening = imports[-1] if imports else tree.body[0]
    body = "\n".join(source.split("\n")[last_of_opening.end_lineno :]).strip("\n")
    defined = [name for statement in tree.body for name in _names_defined(statement)]
    return _Module(name, ast.get_docstring(tree) or "", imports, body, defined)


def _own_module(statement: ast.Import | ast.ImportFrom) -> str | None:
    """Return the module of the scorer that a statement imports from, as "patterns/words", if it is one."""
    prefix = f"{scorer.__name__}."
    if isinstance(statement, ast.ImportFrom) and statement.module and statement.module.startswith(prefix):
        return statement.module.removeprefix(prefix).replace(".", "/")
    return None


def _add_in_order(name: str, modules: dict[str, _Module]) -> None:
    """Add a module to the others, after all that it imports."""
    if name in modules:
        return
    module = _read_module(name)
    for statement in module.imports:
        if used := _own_module(statement):
            _add_in_order(used, modules)
    modules[name] = module


def _refuse_shared_names(modules: list[_Module]) -> None:
    homes: dict[str, str] = {}
    for module in modules:
        for name in module.defined:
            if homes.setdefault(name, module.name) != module.name:
                raise SkyfactsError(
                    f"the scorer's modules {homes[name]} and {module.name} both define {name}"
                )


def _library_imports(modules: list[_Module]) -> str:
    """Gather the modules' imports from the standard library."""
    whole: set[str] = set()
    names_by_library: dict[str, set[str]] = defaultdict(set)
    for module in modules:
        for statement in module.imports:
            names = {ast.unparse(alias) for alias in statement.names}
            if isinstance(statement, ast.Import):
                whole |= names
            elif statement.module and not _own_module(statement):
                names_by_library[statement.module] |= names
    future = ", ".join(sorted(names_by_library.pop("__future__")))
    lines = [f"from __future__ import {future}", ""]
    lines += [f"import {library}" for library in sorted(whole)]
    for library, names in sorted(names_by_library.items()):
        lines.append(f"from {library} import {', '.join(sorted(names))}")
    return "\n".join(lines)


def _section(module: _Module) -> str:
    heading = [title(module.name), *module.docstring.split("\n")]
    comment = "\n".join(f"# {line}".rstrip() for line in heading)
    return f"{comment}\n\n{module.body}"


def joined_python() -> bytes:
    """Return scorer.py, as the package's modules make it."""
    by_name: dict[str, _Module] = {}
    _add_in_order("command", by_name)
    modules = list(by_name.values())
    _refuse_shared_names(modules)
    docstring = header("python scorer.py", "It needs Python 3.9 or later, and nothing else.")
    public_names = _read_module("__init__").body
    opening = f'"""{docstring}"""\n\n{_library_imports(modules)}\n\n{public_names}'
    return ("\n\n\n".join([opening, *map(_section, modules)]) + "\n").encode()
