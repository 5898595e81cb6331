"""Find the English that the package and the lessons' checks show when they run."""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import jinja2
from jinja2 import nodes

from evalkit.course.homework.setting import COMMENT

CALLS = ("tr", "tr_later")
SENTENCE = re.compile(r"[A-Za-z]{2}\S* +\S*[A-Za-z]|^[A-Z]\w+[.?]$")


def passed_to_tr(path: Path) -> Iterator[str]:
    """In a module or a template."""
    if path.suffix == ".html":
        template = jinja2.Environment().parse(path.read_text("utf-8"))
        for call in template.find_all(nodes.Call):
            if getattr(call.node, "name", "") in CALLS:
                yield from (a.value for a in call.args if isinstance(a, nodes.Const))
        return
    for node in _nodes(path):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in CALLS:
            yield from (a.value for a in node.args if _is_text(a))


def sentences(path: Path) -> Iterator[str]:
    """Checks and questions need no `tr`: their text is looked up where it is shown."""
    found = _nodes(path)
    docstrings = {node.value for node in found if isinstance(node, ast.Expr)}
    pieces = {v for n in found if isinstance(n, ast.JoinedStr) for v in n.values}
    for node in found:
        is_whole = node not in docstrings and node not in pieces
        if is_whole and _is_text(node) and SENTENCE.search(node.value):
            yield node.value


def descriptions(path: Path) -> Iterator[str]:
    """The docstrings that describe a homework's tables."""
    for node in _functions(path, passed_as="data"):
        yield inspect.cleandoc(ast.get_docstring(node) or "")


def comments(path: Path) -> Iterator[str]:
    """Those of a homework's answers, which its worked copy shows."""
    for node in _functions(path, passed_as="answer"):
        yield from COMMENT.findall(
            ast.get_source_segment(path.read_text("utf-8"), node)
        )


def glued(path: Path) -> Iterator[int]:
    """The lines on which a sentence is put together, so that no catalog can have it."""
    for node in _nodes(path):
        pieces = node.values if isinstance(node, ast.JoinedStr) else []
        pieces = [node.left, node.right] if isinstance(node, ast.BinOp) else pieces
        if any(_is_text(p) and SENTENCE.search(p.value) for p in pieces):
            yield node.lineno


def _functions(path: Path, passed_as: str) -> list[ast.FunctionDef]:
    found = _nodes(path)
    keywords = (n for n in found if isinstance(n, ast.keyword) and n.arg == passed_as)
    names = {ast.unparse(keyword.value) for keyword in keywords}
    return [n for n in found if isinstance(n, ast.FunctionDef) and n.name in names]


def _nodes(path: Path) -> list[ast.AST]:
    """In the order of the file."""
    found = ast.walk(ast.parse(path.read_text("utf-8")))
    return sorted(found, key=lambda node: getattr(node, "lineno", 0))


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
