"""Every field that is stored, with its default; and what upgrades leave unaccounted for."""

import json
from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from app.engine.actions.facts import Fact
from app.engine.actions.questions import Reply
from app.engine.core.field_edits import Add, Derive, Remove, Rename, edits_since
from app.engine.history.records import JournalRow

REQUIRED = "(required)"


def _within(annotation, path):
    origin, inner = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            default = (
                REQUIRED if field.is_required() else field.get_default(call_default_factory=True)
            )
            if isinstance(default, BaseModel):
                default = default.model_dump(exclude_defaults=True)
            yield f"{path}/{name}", json.dumps(to_jsonable_python(default))
            if field.annotation not in (tuple[Fact, ...], dict[str, Reply]) and name != "kept":
                yield from _within(field.annotation, f"{path}/{name}")
    elif origin in (Annotated, Union, UnionType):
        for each in inner:
            yield from _within(each, path)
    elif origin in (dict, Mapping, tuple):
        for each in inner:
            yield from _within(each, f"{path}/*")


def fields_of(models):
    """By the path that an edit would give. The members of a union may differ in a default."""
    found = {}
    for root, model in models.items():
        for path, default in _within(model, root):
            found.setdefault(path, set()).add(default)
    return {path: " or ".join(sorted(defaults)) for path, defaults in sorted(found.items())}


def of_games(ruleset):
    commands = ruleset.commands | {name: rule.command for name, rule in ruleset.automatic.items()}
    models = {"position": ruleset.state, "row": JournalRow, "fact": Fact, "reply": Reply}
    return fields_of(models | {f"command/{name}": model for name, model in commands.items()})


def of_ship_files(ruleset):
    models = {kind: ruleset.shipyard.model(kind) for kind in ("fleet", "scenario")}
    models["design"] = ruleset.shipyard.model("design").model_fields["design"].annotation
    models["scenario/settings"] = type(ruleset.shipyard.empty.settings)
    fields = fields_of(models)
    return {path: each for path, each in fields.items() if "/ships/*/design/" not in path}


def _begins(path, steps):
    keys = path.split("/")
    return len(keys) >= len(steps) and all(s in ("*", k) for s, k in zip(steps, keys, strict=False))


def _parent(path):
    return path.rpartition("/")[0].rstrip("/*")


def unaccounted(old, new, upgrades, number, ruleset):
    """How JSON with the `old` fields, of that format, would be misread after its upgrades."""
    old, written = dict(old), {}
    for edit, steps in edits_since(upgrades, number, ruleset):
        named = {path: old[path] for path in old if _begins(path, steps)}
        if isinstance(edit, Add | Derive):
            for path in (p for p in new if _begins(p, steps) and p.count("/") < len(steps)):
                written.setdefault(path, json.dumps(getattr(edit, "value", None)))
        for path, default in named.items() if isinstance(edit, Remove | Rename) else ():
            del old[path]
            if isinstance(edit, Rename):
                keys = path.split("/")
                keys[len(steps) - 1] = edit.name
                old["/".join(keys)] = default
    for path in sorted(old.keys() - new.keys()):
        if _parent(path) in new or _parent(path) not in old:
            yield f"{path} is gone: Remove or Rename it."
    for path, default in new.items():
        if path not in old:
            parent = _parent(path)
            held = any(_parent(each) == parent for each in old)
            if held and path not in written and default == json.dumps(REQUIRED):
                yield f"{path} is new: Add it."
        elif old[path] not in (default, json.dumps(REQUIRED)):
            holder = path.rpartition("/")[0]
            if written.get(path) != old[path]:
                yield f"{path} had the default {old[path]}: Add that."
            elif old.get(holder) == "{}" and holder not in written:
                yield f"{holder} may be left out: Add it first, as {{}}."
