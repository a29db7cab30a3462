"""Version 1 kept a part that it had no rule for under a label. These are what the labels meant.

They are the ones that its importer wrote, and their usual names, in any case or spacing.
"""

import re

from pydantic import JsonValue

from app.engine.core.field_edits import JsonObject

_BY_HAND = ("manual", "manual_weapon")
_RANGES = ("short", "medium", "long")


def _each(names: str, **part: JsonValue) -> dict[str, JsonObject]:
    return dict.fromkeys(names.split(), part)


_PLAIN: dict[str, JsonObject] = {
    **_each("mkp mkppack", kind="mkp"),
    **_each("scattergun", kind="scattergun"),
    **_each("shroud vapourshroud vaporshroud", kind="shroud"),
    **_each("pulser", kind="pulser"),
    **{f"{each}pulser": {"kind": "pulser", "variant": each} for each in _RANGES},
    **_each("grapeshot", kind="grapeshot"),
    **_each("ads", kind="ads"),
    **_each("gatling gatlingbattery", kind="gatling"),
    **_each("particle twinparticlearray", kind="particle_array"),
    **_each("meson mesonprojector", kind="meson_projector"),
    **_each("fusion fusionarray", kind="fusion_array"),
    **_each("flarefusion", kind="fusion_array", variant="flare"),
    **_each("torpedofusion", kind="fusion_array", variant="torpedo"),
    **_each("shortpulsetorpedo", kind="torpedo", variant="short"),
    **_each("longpulsetorpedo", kind="torpedo", variant="long"),
    **_each("missile nonemissile", kind="heavy_missile"),
    **_each("extendedmissile", kind="heavy_missile", extended=True),
    **_each("amt", kind="antimatter_missile"),
    **_each("rocketpod", kind="rocket_pod"),
    **_each("stealthfield", kind="stealth_field"),
    **_each("turret", kind="turret"),
}
_WITH_A_CLASS: tuple[tuple[int, dict[str, JsonObject]], ...] = (
    (6, _each("kgun nonekgun", kind="kgun")),
    (6, _each("shortkgun", kind="kgun", variant="short")),
    (6, _each("longkgun", kind="kgun", variant="long")),
    (6, _each("pbl plasmabolt plasmaboltlauncher", kind="bolt_launcher")),
    (4, _each("emp", kind="emp")),
    (4, _each("plasmacannon", kind="plasma_cannon")),
    (4, _each("phaser", kind="phaser")),
    (4, _each("graser", kind="graser")),
    (4, _each("needle", kind="needle")),
    (3, _each("gravitic", kind="gravitic_gun")),
    (3, _each("heavygraser", kind="heavy_graser")),
    (3, _each("highintensitygraser", kind="heavy_graser", variant="high-intensity")),
    (3, _each("heavyhighintensitygraser", kind="heavy_graser", variant="high-intensity")),
)
_WITH_RULES = _PLAIN | {
    f"{name}{rating}": part | {"rating": rating}
    for most, named in _WITH_A_CLASS
    for name, part in named.items()
    for rating in range(1, most + 1)
}
_ENTRIES = {
    "minesweeper": "minesweeper",
    "launchtube": "launch-tube",
    "catapultlaunchtube": "catapult",
    "gunboatrack": "gunboat-rack",
    "holofield": "holofield",
    "reflex": "reflex-field",
    "cloakdevice": "cloaking-device",
    "cloakfield": "cloaking-field",
    "ecm": "ecm",
    "areaecm": "area-ecm",
    "sensors": "enhanced-sensors",
    "advancedsensors": "superior-sensors",
    "cruiserdecoy": "cruiser-decoy",
    "capitaldecoy": "capital-decoy",
    "suicide": "suicide-charge",
    "ortillery": "ortillery",
    "damagecontrol": "repair-party",
    "partialstreamlining": "partial-streamlining",
    "fullstreamlining": "full-streamlining",
    "flaweddesign": "flawed",
}
_WITH_PRICES: dict[str, JsonObject] = {
    **{label: {"kind": "manual", "entry": entry} for label, entry in _ENTRIES.items()},
    **{
        f"{reach}spinal{sort}": {"kind": "manual_weapon", "entry": f"spinal-{sort}-{size}"}
        for sort in ("beam", "plasma", "singularity")
        for reach, size in (("", "short"), *zip(_RANGES, _RANGES, strict=True))
    },
    **_each("spinalnova", kind="manual_weapon", entry="nova-cannon"),
    **_each("spinalwave", kind="manual_weapon", entry="wave-gun"),
    **_each("twostagemissile", kind="heavy_missile", entry="two-stage-missile"),
    **_each("minelayer", kind="manual", entry="minelayer", rating=2),
}
_COUNTED = {"minelayer": "minelayer", "tenderbay": "tender-bay"}
_VERSIONS: dict[tuple[str, str], JsonObject] = {
    ("drive", "advanceddrive"): {"advanced": True},
    ("ftl", "advancedftl"): {"advanced": True},
    ("firecon", "advancedfirecontrol"): {"advanced": True},
    ("adfc", "advancedadfc"): {"advanced": True},
    ("screen", "advancedscreen"): {"advanced": True},
    ("screen", "areascreen"): {"entry": "area-screen"},
    ("screen", "advancedareascreen"): {"entry": "area-screen", "advanced": True},
    ("hangar", "rackhangar"): {"entry": "fighter-rack"},
    ("rack", "twostagesalvorack"): {"entry": "two-stage-rack"},
    ("magazine", "twostagemagazine"): {"entry": "two-stage-magazine"},
}
_STEALTH = {"stealthhull1": 1, "stealthhull2": 2}
_FIGHTER_TYPES = {
    **{name: (name, "standard") for name in ("graser", "plasma", "mkp", "missile", "light")},
    "multirole": ("multi_role", "standard"),
    "lightinterceptor": ("light_interceptor", "interceptor"),
    "lightattack": ("light_attack", "attack"),
}
"""Each one's type now, and the type that it flew as."""
_FIGHTERS = re.compile(f"(ace|turkey)?((?:ftl|robot){{0,2}})({'|'.join(_FIGHTER_TYPES)})?fighters")


def _letters(part: JsonValue) -> str:
    label = part.get("label") if isinstance(part, dict) else ""
    letters = re.sub(r"\W", "", label[:100].lower()) if isinstance(label, str) else ""
    return re.sub(r"^class(\d)(.*)", r"\2\1", letters).replace("class", "")


def _meaning(part: JsonObject) -> JsonObject | None:
    letters, kind = _letters(part), str(part.get("kind"))
    if kind not in _BY_HAND:
        return _VERSIONS.get((kind, letters))
    if letters in _WITH_RULES:
        return _WITH_RULES[letters]
    if part.get("mass") or part.get("points"):  # It would gain only a price, and has its owner's.
        return None
    if counted := re.fullmatch(f"({'|'.join(_COUNTED)})of([0-9]{{1,3}})", letters):
        return {"kind": "manual", "entry": _COUNTED[counted[1]], "rating": int(counted[2])}
    return _WITH_PRICES.get(letters)


def _recognised(part: JsonValue) -> JsonValue:
    if not isinstance(part, dict) or not (meaning := _meaning(part)):
        return part
    return {k: v for k, v in part.items() if k not in ("label", "mass", "points")} | meaning


def _with_their_fighters(parts: JsonObject) -> JsonObject:
    """A label named a group's type, but not its hangar. It goes only where that cannot matter."""
    groups = {
        key: (part, craft)
        for key, part in parts.items()
        if isinstance(part, dict) and isinstance(craft := part.get("craft"), dict)
    }
    for key, note in list(parts.items()):
        said = _FIGHTERS.fullmatch(_letters(note))
        if not (said and (said[2] or said[3])) or key in groups:
            continue
        role, flew_as = _FIGHTER_TYPES.get(said[3], ("", ""))
        roles = {k: craft.get("role", "standard") for k, (_, craft) in groups.items()}
        fitting = [k for k in groups if flew_as in ("", roles[k])]
        if fitting and all(groups[k][1] == groups[fitting[0]][1] for k in fitting):
            hangar, craft = groups.pop(fitting[0])
            craft = craft | {mod: True for mod in ("ftl", "robot") if mod in said[2]}
            parts[fitting[0]] = hangar | {"craft": craft | {"role": role or roles[fitting[0]]}}
            if said[1]:
                parts[key] = {"kind": "manual", "label": f"{said[1].title()} fighters"}
            else:
                del parts[key]
    return parts


def _stealth_level(part: JsonValue) -> int:
    is_note = isinstance(part, dict) and part.get("kind") == "manual"
    return _STEALTH.get(_letters(part), 0) if is_note else 0


def parts(design: JsonObject) -> JsonValue:
    """Each keeps its key, which its damage names."""
    if not isinstance(old := design.get("parts", {}), dict) or len(old) > 500:
        return old
    kept = {key: _recognised(part) for key, part in old.items() if not _stealth_level(part)}
    return _with_their_fighters(kept)


def stealth(design: JsonObject) -> JsonValue:
    levels = map(
        _stealth_level, old.values() if isinstance(old := design.get("parts"), dict) else ()
    )
    return design.get("stealth", max(levels, default=0))


def edition(design: JsonObject) -> JsonValue:
    """A design with such labels came from ftShipBuilder, and so was built to Continuum's tables."""
    imported = parts(design) != design.get("parts", {})
    return design.get("edition", "continuum" if imported else "fleet-book")
