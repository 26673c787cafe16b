"""Every version of a function that differs from it in one small way."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.Gt],
    ast.NotEq: [ast.Eq, ast.Gt],
}
LOOK_ALIKES = [
    ("sum", "mean", "max"),
    ("min", "max"),
    ("argmin", "argmax"),
    ("var", "std"),
    ("log", "log10", "log1p"),
    ("ones", "zeros"),
    ("inv", "abs"),
]


def mutants(source):
    """Pairs of the changed line and the whole changed source."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    names = sorted(
        {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
        | {
            n.id
            for n in ast.walk(tree)
            if isinstance(getattr(n, "ctx", 0), ast.Store) and hasattr(n, "id")
        }
    )
    for index, node in enumerate(ast.walk(tree)):
        for replacement in _replacements(node, names):
            changed = copy.deepcopy(tree)
            target = list(ast.walk(changed))[index]
            text = ast.unparse(_Replace(target, replacement).visit(changed))
            lines = [
                new for new, old in zip(text.splitlines(), original, strict=True) if new != old
            ]
            if lines:
                yield lines[0].strip(), text


class _Replace(ast.NodeTransformer):
    def __init__(self, target, replacement):
        self.target, self.replacement = target, replacement

    def visit(self, node):
        return self.replacement if node is self.target else self.generic_visit(node)


def _replacements(node, names):
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), []))
            yield from (left, right)
            if isinstance(op, ast.Sub | ast.Div | ast.MatMult):
                yield ast.BinOp(right, op, left)
        case ast.AugAssign(target, op, value):
            yield from (ast.AugAssign(target, other(), value) for other in OPERATORS[type(op)])
            yield ast.Pass()
        case ast.Compare(left, [op], right):
            yield from (ast.Compare(left, [other()], right) for other in OPERATORS[type(op)])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(value, name):
            yield from (ast.Attribute(value, other) for other in _look_alikes(name))
        case ast.Name(name, ast.Load()):
            others = set(names) - {name} if name in names else _look_alikes(name)
            yield from map(ast.Name, sorted(others))
        case ast.Call(ast.Attribute(value), []):
            yield value
        case ast.Call(args=[only]):
            yield only
        case ast.Expr(ast.Call()):
            yield ast.Pass()


def _look_alikes(name):
    return sorted({other for group in LOOK_ALIKES if name in group for other in group} - {name})
