"""The small faults that can be written into a piece of syntax."""

import ast
from collections.abc import Iterator
from copy import copy

_COMPARISONS = {
    ast.Lt: ast.LtE,
    ast.Gt: ast.GtE,
    ast.Eq: ast.NotEq,
    ast.In: ast.NotIn,
    ast.Is: ast.IsNot,
}
_COMPARISONS |= {after: before for before, after in _COMPARISONS.items()}
_OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.Div: ast.Mult,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}


def altered(node: ast.AST, **fields: object) -> ast.AST:
    other = copy(node)
    vars(other).update(fields)
    return other


def faults(node: ast.AST) -> Iterator[ast.AST]:
    """What may stand in place of this node."""
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                yield altered(node, ops=[*ops[:index], _COMPARISONS[type(op)](), *ops[index + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
            yield altered(node, op=_OPERATORS[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield altered(node, value=not value)
        case ast.Constant(value=int(value) | float(value)):
            yield altered(node, value=value + 1)
        case ast.Call(func=ast.Name(id=name)) if name in _FUNCTIONS:
            yield altered(node, func=altered(node.func, id=_FUNCTIONS[name]))
        case ast.Expr(value=ast.Call()) | ast.Raise():
            yield ast.copy_location(ast.Pass(), node)


def walk(node: ast.AST, line: int) -> Iterator[tuple[ast.AST, int]]:
    """Every node that is evaluated, with the line on which its statement begins."""
    line = node.lineno if isinstance(node, ast.stmt) else line
    yield node, line
    for child in ast.iter_child_nodes(node):
        is_type = child in (getattr(node, "annotation", None), getattr(node, "returns", None))
        # `zip(strict=…)` guards against the programmer, and is no rule.
        if not is_type and not (isinstance(child, ast.keyword) and child.arg == "strict"):
            yield from walk(child, line)


def replaced(tree: object, old: ast.AST, new: ast.AST) -> object:
    """A copy of the tree with one node changed."""
    if tree is old:
        return new
    if isinstance(tree, list):
        return [replaced(each, old, new) for each in tree]
    if isinstance(tree, ast.AST):
        return altered(tree, **{name: replaced(value, old, new) for name, value in ast.iter_fields(tree)})
    return tree
