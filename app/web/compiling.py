"""Jinja, without work that our templates never need. It was a third of the time of a drawing."""

import operator
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from app.web.parcels import Shared

_LONGEST_KEPT = 200
_escaped = lru_cache(maxsize=4096)(escape)


def as_html(value: Any) -> str:
    """What `escape` gives, without making a new object where it can help it."""
    kind = type(value)
    if kind is Markup or kind is Shared:
        html: str = value
        return html
    if kind is str and len(value) <= _LONGEST_KEPT:
        return _escaped(value)
    if kind is int or kind is Undefined:  # A plain Undefined is an `if` that has no `else`.
        return str(value)
    return escape(value)


class _Compiler(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """A plain call. Filters can ask for the context, but a function or a method cannot."""
        self.write("environment.call_plainly(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.as_html(")


class HtmlEnvironment(Environment):
    """Everything that it writes is escaped, whatever a template says."""

    code_generator_class = _Compiler

    def __init__(self, **options: Any) -> None:
        super().__init__(autoescape=True, auto_reload=False, cache_size=-1, **options)
        self.call_plainly: Callable[..., Any] = operator.call
        self.as_html = as_html

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include copies these, and Jinja's own chain of them is slow to copy."""
        return {**self.globals, **(d or {})}
