"""native.pyi tells mypy just what native.pxd tells the compiler."""

import ast
from pathlib import Path

import pytest
from Cython.Compiler import Nodes
from Cython.Compiler.TreeFragment import parse_from_strings
from Cython.Compiler.Visitor import TreeVisitor

import solitaire_solver

PACKAGE = Path(solitaire_solver.__file__).parent
C_LIBRARY = {"malloc", "free", "memcpy", "memmove", "memset", "PyErr_CheckSignals"}


def named(declarator):
    return declarator.name if isinstance(declarator, Nodes.CNameDeclaratorNode) else named(declarator.base)


def kind(type_name, structs):
    """All that mypy can tell apart: a struct or a pointer to one by its name, and anything else."""
    return name if (name := type_name.removesuffix("Ptr")) in structs else "plain"


class Declarations(TreeVisitor):
    def __init__(self, path):
        super().__init__()
        self.names, self.structs = {}, {}
        self.visit(parse_from_strings("native", path.read_text("utf-8"), level="module_pxd"))

    def visit_Node(self, node):
        self.visitchildren(node)

    def visit_CStructOrUnionDefNode(self, node):
        fields = [(named(one), field.base_type.name) for field in node.attributes for one in field.declarators]
        self.structs[node.name] = [(name, kind(type_name, self.structs)) for name, type_name in fields]

    def visit_CTypeDefNode(self, node):
        self.names[named(node.declarator)] = kind(node.base_type.name, self.structs)

    def visit_CEnumDefItemNode(self, node):
        self.names[node.name] = "plain"

    def visit_CVarDefNode(self, node):
        for one in node.declarators:
            function = one.base if isinstance(one, Nodes.CPtrDeclaratorNode) else one
            self.names[named(one)] = len(function.args) if isinstance(function, Nodes.CFuncDeclaratorNode) else "plain"


def described_in(path):
    names, structs = {}, {}
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            fields = [field for field in node.body if isinstance(field, ast.AnnAssign)]
            structs[node.name] = [(one.target.id, kind(ast.unparse(one.annotation), structs)) for one in fields]
        elif isinstance(node, ast.AnnAssign) and node.target.id != "Array":
            names[node.target.id] = kind(ast.unparse(node.value or node.annotation), structs)
        elif isinstance(node, ast.FunctionDef) and node.name not in C_LIBRARY:
            names[node.name] = len(node.args.args)
    return names, structs


@pytest.mark.parametrize("game", ["klondike/engine", "moojub"])
def test_the_stub_has_the_same_names_and_the_same_fields_in_order(game):
    declared = Declarations(PACKAGE / "games" / game / "native.pxd")
    names, structs = described_in(PACKAGE / "games" / game / "native.pyi")
    assert declared.structs
    assert (names, structs) == (declared.names, declared.structs)
