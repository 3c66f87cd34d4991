"""Translating a module of the scorer's patterns from Python into JavaScript.

Each definition keeps its name, its comments and its lines, so that the result reads as the original does.
"""

import ast
import json
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.releases.joined_scorer import source_of

INDENT = "  "
# Where the two languages' regular expressions differ: a named group, and its use in a replacement.
GROUP_SPELLINGS = {"(?P<": "(?<", "\\g<": "$<"}


def _respelt(text: str) -> str:
    for python, javascript in GROUP_SPELLINGS.items():
        text = text.replace(python, javascript)
    # A reference back to a group is (?P=name) in Python, and \k<name> in JavaScript.
    start, *references = text.split("(?P=")
    return start + "".join("\\k<" + reference.replace(")", ">", 1) for reference in references)


def _quoted(text: str) -> str:
    """Write a string in quotation marks, with an escape for each character that cannot be seen."""
    written = json.dumps(text, ensure_ascii=False)
    return "".join(each if each.isprintable() else json.dumps(each).strip('"') for each in written)


def _fits_template(text: str) -> bool:
    """Say whether a text can stand as it is between backticks."""
    return text.isprintable() and "`" not in text and "${" not in text and not text.endswith("\\")


def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.capitalize() for word in others)


class _Translation:
    """The translation of one module."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.source = source_of(path)
        self.lines = self.source.split("\n")

    def refusal(self, node: ast.expr | ast.stmt) -> SkyfactsError:
        return SkyfactsError(f"{self.path}: cannot put this into JavaScript: {ast.unparse(node)}")

    def lines_above(self, node: ast.expr | ast.stmt | ast.keyword) -> list[str]:
        """Return the comments and blank lines that come just before a node which opens its line."""
        above: list[str] = []
        for line in reversed(self.lines[: node.lineno - 1]):
            if line.strip() and not line.strip().startswith("#"):
                break
            above.insert(0, line.strip().replace("#", "//", 1))
        return above

    def literal(self, node: ast.expr) -> str:
        """Translate a string that is on one line. Backslashes stay single, as they are in a raw string."""
        match node:
            case ast.Constant(str(text)):
                text = _respelt(text)
                return f"raw`{text}`" if "\\" in text and _fits_template(text) else _quoted(text)
            case ast.JoinedStr(parts):
                template = "".join(map(self.part_of_template, parts))
                return f"raw`{template}`" if "\\" in template else f"`{template}`"
        raise self.refusal(node)

    def part_of_template(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(str(text)) if _fits_template(text):
                return _respelt(text)
            case ast.FormattedValue(ast.Name(name), conversion=-1, format_spec=None):
                return "${" + name + "}"
        raise self.refusal(node)

    def string(self, node: ast.expr) -> list[str]:
        """Translate a string, which may be written as several on lines of their own, with comments between."""
        first, *others = (ast.get_source_segment(self.source, node) or "").split("\n")
        lines = [self.literal(ast.parse(first, mode="eval").body)]
        for line in map(str.strip, others):
            if line.startswith("#"):
                lines.append(INDENT + line.replace("#", "//", 1))
            else:
                lines.append(f"{INDENT}+ {self.literal(ast.parse(line, mode='eval').body)}")
        return lines

    def bracketed(self, opener: str, members: list[list[str]], closer: str, node: ast.expr) -> list[str]:
        """Lay out some members on one line if the original has one, and otherwise each on its own."""
        if node.lineno == node.end_lineno:
            return [opener + ", ".join(member[-1] for member in members) + closer]
        lines = [opener.rstrip()]
        for *earlier, last in members:
            lines += [INDENT + line for line in [*earlier, f"{last},"]]
        return [*lines, closer.lstrip()]

    def member(self, node: ast.expr) -> list[str]:
        return self.lines_above(node) + self.expression(node)

    def field(self, name: str, value: ast.expr) -> list[str]:
        first, *others = self.expression(value)
        return [f"{name}: {first}", *others]

    def call(self, name: str, node: ast.Call) -> list[str]:
        """Translate the making of an object. Its keyword arguments become one last argument."""
        fields = [
            self.lines_above(keyword) + self.field(_camel_case(keyword.arg or ""), keyword.value)
            for keyword in node.keywords
        ]
        if not node.args:
            return self.bracketed(f"new {name}({{ ", fields, " })", node)
        arguments = [self.member(argument) for argument in node.args]
        arguments.append(self.bracketed("{ ", fields, " }", node))
        return self.bracketed(f"new {name}(", arguments, ")", node)

    def expression(self, node: ast.expr) -> list[str]:
        match node:
            case ast.Name(name):
                return [name]
            case ast.Constant(bool(value)):
                return [json.dumps(value)]
            case ast.Constant(str()) | ast.JoinedStr():
                return self.string(node)
            case ast.List(members):
                return self.bracketed("[", [self.member(each) for each in members], "]", node)
            case ast.Dict(keys, values):
                names = [_quoted(ast.literal_eval(key)) for key in keys if key]
                fields = [self.field(name, value) for name, value in zip(names, values, strict=True)]
                return self.bracketed("{ ", fields, " }", node)
            case ast.Call(ast.Name(name)):
                return self.call(name, node)
        raise self.refusal(node)

    def definition(self, statement: ast.stmt) -> list[str]:
        match statement:
            case ast.Assign([ast.Name(name)], value) if value.lineno == statement.lineno:
                first, *others = self.expression(value)
                lines = [f"export const {name} = {first}", *others]
            case ast.Assign([ast.Name(name)], value):
                # This is a long string, which Python has in brackets below its name.
                opening = [INDENT + line for line in self.lines_above(value)]
                first, *others = self.expression(value)
                lines = [f"export const {name} =", *opening, INDENT + first, *others]
            case _:
                raise self.refusal(statement)
        lines[-1] += ";"
        return self.lines_above(statement) + lines

    def module(self) -> str:
        tree = ast.parse(self.source)
        imports: dict[str, list[str]] = {}
        body = []
        for statement in tree.body[1:]:
            if isinstance(statement, ast.ImportFrom) and statement.module:
                imports[_javascript_path(statement.module)] = [alias.name for alias in statement.names]
            else:
                body += self.definition(statement)
        if any("raw`" in line for line in body):
            imports.setdefault("../matching.mjs", []).append("raw")

        lines = [f"// `make scorer` writes this file from {self.path.name}, which is the one to edit."]
        lines += _block_comment(ast.get_docstring(tree) or "")
        lines += ["", *(f'import {{ {", ".join(names)} }} from "{path}";' for path, names in imports.items())]
        return "\n".join([*lines, *body, ""])


def _javascript_path(module: str) -> str:
    package, _, name = module.rpartition(".")
    return f"./{name}.mjs" if package.endswith(".patterns") else f"../{name}.mjs"


def _block_comment(text: str) -> list[str]:
    if "\n" not in text:
        return [f"/* {text} */"]
    return ["/*", *(f" * {line}".rstrip() for line in text.split("\n")), " */"]


def translated(path: Path) -> str:
    """Return the JavaScript twin of a module of patterns."""
    return _Translation(path).module()
