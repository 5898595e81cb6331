"""The tags in a lesson's code: `# solution` and `# working`."""

import ast
import re

from IPython.core.inputtransformer2 import TransformerManager

TAG = re.compile(r"\s+# (solution|working)\s*$")
NOT_LAST = re.compile(r".*# *(solution|working) *[#,;].*")
# In these, the student keeps all but the value: the target, or the word `return`.
WITH_A_VALUE = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Return | ast.Expr


def statements(code: str) -> list[ast.stmt]:
    """Parse a cell as IPython does, so that `%time` and `!pip` are allowed."""
    return ast.parse(TransformerManager().transform_cell(code)).body


def solved(code: str) -> str:
    return "\n".join(TAG.sub("", line) for line in code.split("\n"))


def unsolved(code: str) -> str:
    """Put `...` for each solution's value, and leave out the working."""
    if slip := NOT_LAST.search(code):
        raise SyntaxError(
            f"A tag must end its line, or students get: {slip[0].strip()}"
        )
    if not any(map(TAG.search, code.split("\n"))):
        return code
    if code.startswith("%%"):  # such as %%time, whose body is Python
        magic, _, body = code.partition("\n")
        return f"{magic}\n{unsolved(body)}"
    lines: list[str | None] = list(code.split("\n"))
    tree = ast.Module(statements(code), [])
    for number, line in enumerate(code.split("\n"), start=1):
        tag = TAG.search(line)
        if tag is None or lines[number - 1] != line:
            continue
        statement = _statement_at(tree, number)
        first = statement.lineno if statement else number
        last = statement.end_lineno if statement else number
        stub = _stub(statement, code, line) if tag[1] == "solution" else None
        lines[first - 1 : last] = [stub, *[None] * (last - first)]
    result = "\n".join(line for line in lines if line is not None)
    statements(result)  # a block of nothing but working would leave a SyntaxError
    return result


def _statement_at(tree: ast.AST, line: int) -> ast.stmt | None:
    """The statement that a line is part of, unless it is a block such as a loop."""
    for node in ast.walk(tree):
        simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
        if simple and node.lineno <= line <= node.end_lineno:
            return node
    return None


def _stub(statement: ast.stmt | None, code: str, line: str) -> str:
    if not isinstance(statement, WITH_A_VALUE) or re.match(r"\s*[%!]", line):
        raise SyntaxError(
            "`# solution` goes after an assignment, a `return` or a call, with no % "
            f"or ! before it. It cannot follow: {line.strip()}"
        )
    statement.value = ast.Constant(...)
    indent = re.match(r"\s*", code.split("\n")[statement.lineno - 1])[0]
    stub = ast.unparse(statement)
    # The target as the author wrote it, where that is simple, to keep its quotes.
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        stub = f"{ast.get_source_segment(code, statement.targets[0])} = ..."
    return indent + stub
