"""Jinja, without work that our templates never need. It was a third of the time of a drawing."""

import operator
from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Any

import markupsafe
from jinja2 import Environment, Template, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Context, Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

trusted: Callable[[str], Markup] = partial(str.__new__, Markup)
"""`Markup`, for a plain string that is already HTML."""

_WRITERS: dict[type, Callable[[Any], str]] = {
    str: getattr(markupsafe, "_escape_inner", escape),
    int: str,
    Undefined: str,  # A plain one is an `if` that has no `else`.
}


def as_html(value: object) -> str:
    """What `escape` gives, without making a new object where it can help it."""
    return _WRITERS.get(type(value), escape)(value)


class _Macro(Macro):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """The usual call has only its first arguments, in order, and perhaps a caller."""
        absent = len(self.arguments) - len(args)
        unusual = self.catch_kwargs or self.catch_varargs or self.explicit_caller or absent < 0
        if unusual or [*kwargs] != ["caller"] * self.caller:
            return super().__call__(*args, **kwargs)
        return trusted(self._func(*args, *[missing] * absent, *kwargs.values()))


class _Context(Context):
    """Every template here has the same globals and the same escaping."""

    globals_keys: set[str] = set()

    def __init__(self, environment: "HtmlEnvironment", given: dict[str, Any], of: Template) -> None:
        self.environment, self.eval_ctx = environment, environment.escaping
        self.parent, self.vars, self.exported_vars = given, {}, set()
        self.name = of.name
        self.blocks = {name: [block] for name, block in of.blocks.items()} if of.blocks else {}


class _Compiler(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """A plain call. Filters can ask for the context, but a function or a method cannot."""
        if node.args:
            self.visit(node.node, frame)
            self.write("(")
            first, *rest = node.args
        else:  # `signature` begins with a comma.
            self.write("environment.call_plainly(")
            first, rest = node.node, []
        self.visit(first, frame)
        others = nodes.Call(node.node, rest, node.kwargs, node.dyn_args, node.dyn_kwargs)
        self.signature(others, frame, {"caller": "caller"} if forward_caller else None)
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

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("environment.")
        super().macro_def(macro_ref, frame)

    def _import_common(self, node: nodes.Import | nodes.FromImport, frame: Frame) -> None:
        if node.with_context:
            super()._import_common(node, frame)
            return
        self.write("environment.modules[")
        self.visit(node.template, frame)
        self.write("]")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("(shown if type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(") is Markup else environment.writer_of(type(shown), escape)(shown))")


class _ByName(dict[str, Any]):
    def __init__(self, find: Callable[[str], object]) -> None:
        self._find = find

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._find(name))


class HtmlEnvironment(Environment):
    """Everything that it writes is escaped, whatever a template says."""

    code_generator_class = _Compiler
    Macro = _Macro

    def __init__(self, **options: Any) -> None:
        super().__init__(autoescape=True, auto_reload=False, cache_size=-1, **options)
        self.call_plainly: Callable[..., Any] = operator.call
        self.writer_of = _WRITERS.get
        self.escaping = nodes.EvalContext(self)
        self.templates = _ByName(self.get_template)
        self.modules = _ByName(lambda name: self.templates[name].module)

    def draw(self, name: str, **given: object) -> str:
        """`render`, with less to set up."""
        template = self.templates[name]
        try:
            return "".join(
                template.root_render_func(_Context(self, self.globals | given, template))
            )
        except Exception:
            self.handle_exception()

    def included(self, name: str, outer: Context, local: dict[str, Any]) -> list[str]:
        template, given = self.templates[name], outer.parent | outer.vars
        for key, value in local.items():
            if value is not missing:
                given[key] = value
        context = _Context(self, given, template)
        drawn = list(template.root_render_func(context))
        context.vars.clear()  # Its macros hold it, and in that cycle the whole game would linger.
        return drawn

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include copies these, and Jinja's own chain of them is slow to copy."""
        return {**self.globals, **(d or {})}
