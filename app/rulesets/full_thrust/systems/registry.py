"""Every kind of system, type of craft and piece of ordnance: the `RECORD` of each file named."""

from importlib import import_module
from typing import TYPE_CHECKING, Literal

from app.rulesets.full_thrust.craft.role import CraftRole
from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.systems.records import SystemKind

_FILES = (  # Menus list them in this order, and Fire all rolls them in it.
    "systems.weapons.beam",
    "systems.weapons.pulse_torpedo",
    "systems.weapons.needle_beam",
    "systems.weapons.submunition_pack",
    "systems.weapons.kgun",
    "systems.weapons.mkp",
    "systems.weapons.scattergun",
    "systems.weapons.pulser",
    "systems.weapons.graser",
    "systems.weapons.heavy_graser",
    "systems.weapons.phaser",
    "systems.weapons.gatling",
    "systems.weapons.particle_array",
    "systems.weapons.meson_projector",
    "systems.weapons.emp",
    "systems.weapons.gravitic_gun",
    "systems.weapons.plasma_cannon",
    "systems.weapons.fusion_array",
    "systems.weapons.own_weapon",
    "systems.weapons.other_weapon",
    "systems.weapons.salvo_launcher",
    "systems.weapons.salvo_magazine",
    "systems.weapons.salvo_rack",
    "systems.weapons.bolt_launcher",
    "systems.weapons.heavy_missile",
    "systems.weapons.antimatter_missile",
    "systems.weapons.rocket_pod",
    "systems.equipment.turret",
    "systems.equipment.hangar",
    "systems.equipment.teleporter",
    "systems.defences.point_defence",
    "systems.defences.ads",
    "systems.defences.grapeshot",
    "systems.equipment.fire_control",
    "systems.defences.adfc",
    "systems.defences.screen",
    "systems.defences.shroud",
    "systems.defences.stealth_field",
    "systems.equipment.drive",
    "systems.equipment.ftl_drive",
    "systems.equipment.other_system",
    "systems.equipment.cargo_hold",
    "systems.equipment.passenger_berths",
    "systems.equipment.troop_berths",
    "systems.equipment.boat_bay",
    "systems.core.bridge",
    "systems.core.life_support",
    "systems.core.power_core",
    "craft.roles.standard",
    "craft.roles.interceptor",
    "craft.roles.attack",
    "craft.roles.torpedo",
    "craft.roles.graser",
    "craft.roles.plasma",
    "craft.roles.mkp",
    "craft.roles.missile",
    "craft.roles.multi_role",
    "craft.roles.light",
    "craft.roles.light_interceptor",
    "craft.roles.light_attack",
    "craft.roles.shuttle",
    "ordnance.missiles",
    "ordnance.heavy_missile",
    "ordnance.antimatter_missile",
    "ordnance.rockets",
    "ordnance.plasma_bolt",
    "ordnance.boarding_torpedoes",
)
_RECORDS = [import_module(f"app.rulesets.full_thrust.{name}").RECORD for name in _FILES]

SYSTEMS = {each.id: each for each in _RECORDS if isinstance(each, SystemKind)}
ROLES = {each.id: each for each in _RECORDS if isinstance(each, CraftRole)}
ORDNANCE = {each.id: each for each in _RECORDS if isinstance(each, Ordnance)}

WEAPONS = tuple(kind for kind, each in SYSTEMS.items() if each.is_weapon)
BY_EDITION = {kind for kind, each in SYSTEMS.items() if any(v.edition for v in each.versions)}
LAUNCHERS = tuple(kind for kind, each in SYSTEMS.items() if each.salvos.endswith("launches"))
CORE = tuple(kind for kind, each in SYSTEMS.items() if each.core)
FITTED = {kind: each.name for kind, each in SYSTEMS.items() if not each.core}
"""The names of the kinds that a design or the referee can add."""
POOLS = {each.defence.pool: each for each in SYSTEMS.values() if each.defence and each.defence.pool}

if TYPE_CHECKING:
    Kind = str
    Role = str
    OrdnanceId = str
else:  # Pydantic refuses any other, and lists these in the API's schema.
    Kind = Literal[tuple(SYSTEMS)]
    Role = Literal[tuple(ROLES)]
    OrdnanceId = Literal[tuple(ORDNANCE)]
