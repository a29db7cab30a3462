"""Jinja, without work that our templates never need. It was a third of the time of a drawing."""

import operator
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, Template, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.utils import missing
from markupsafe import escape

_LONGEST_KEPT = 200
_escaped = lru_cache(maxsize=4096)(escape)


def as_html(value: Any) -> str:
    """What `escape` gives, without making a new object where it can help it."""
    kind = type(value)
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

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        """Python's own lookup, and Jinja's only where that finds nothing."""
        self.write("(found if (found := getattr(holder := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr(holder, {node.attr!r}))")

    def visit_Include(self, node: nodes.Include, frame: Frame) -> None:  # noqa: N802
        if node.ignore_missing or not node.with_context:
            super().visit_Include(node, frame)
            return
        self.writeline("yield from " if frame.buffer is None else f"{frame.buffer}.extend", node)
        self.write("(environment.included(")
        self.visit(node.template, frame)
        self.write(f", context, {self.dump_local_context(frame)}))")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("(shown if type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(") is Markup else environment.as_html(shown))")


class HtmlEnvironment(Environment):
    """Everything that it writes is escaped, whatever a template says."""

    code_generator_class = _Compiler

    def __init__(self, **options: Any) -> None:
        super().__init__(autoescape=True, auto_reload=False, cache_size=-1, **options)
        self.call_plainly: Callable[..., Any] = operator.call
        self.as_html = as_html
        self._found: dict[tuple[object, object], Template] = {}

    def get_template(self, name: str | Template, *how: Any, **more: Any) -> Template:
        """Every include and import asks for its template each time that it is drawn."""
        key = self.loader, name
        if (found := self._found.get(key)) is None:
            found = self._found[key] = super().get_template(name, *how, **more)
        return found

    def included(self, name: str, outer: Context, local: dict[str, Any]) -> list[str]:
        """The includer's context with other variables, as a new one takes longer to set up."""
        given = outer.parent | outer.vars
        given.update({name: value for name, value in local.items() if value is not missing})
        context = object.__new__(Context)
        context.__dict__ = vars(outer) | {"parent": given, "vars": {}, "exported_vars": set()}
        drawn = list(self.get_template(name).root_render_func(context))
        context.vars.clear()  # Its macros hold it, and in that cycle the whole game would linger.
        return drawn

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include copies these, and Jinja's own chain of them is slow to copy."""
        return {**self.globals, **(d or {})}
