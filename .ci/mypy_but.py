"""A mypy plugin that checks `model.but(field=value)` against the model's own fields.

Python's types cannot say "any of this class's fields, each with its own type".
"""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr
from mypy.plugin import MethodSigContext, Plugin
from mypy.subtypes import find_member
from mypy.types import FunctionLike, Instance, Type, TypeVarType, get_proper_type

FROZEN = "app.engine.core.model.Frozen"


def _signature(context: MethodSigContext) -> FunctionLike:
    default, call, model = context.default_signature, context.context, context.type
    if isinstance(model, TypeVarType):
        model = get_proper_type(model.upper_bound)
    if not (isinstance(model, Instance) and model.type.has_base(FROZEN)):
        return default
    assert isinstance(call, CallExpr)
    fields = {
        name
        for base in model.type.mro
        for name in base.metadata.get("pydantic-mypy-metadata", {}).get("fields", ())
    }
    types: dict[str | None, Type] = {}
    for name in filter(None, call.arg_names):
        if name in fields and (declared := find_member(name, model, model)):
            types[name] = declared
    kinds = [ARG_NAMED_OPT] * len(types)
    if ARG_STAR2 in call.arg_kinds:  # Its names are known only when it runs.
        return default
    return default.copy_modified(
        arg_names=list(types), arg_types=list(types.values()), arg_kinds=kinds
    )


class But(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _signature if fullname.endswith(".but") else None


def plugin(version: str) -> type[Plugin]:
    return But
