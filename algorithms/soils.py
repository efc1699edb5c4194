"""The soil parameters from which K is worked out."""

from __future__ import annotations

from typing import Any

from . import parameters as p
from .call import Call
from .core.erosion.erodibility import EPIC, METHODS, NEEDED, NOMOGRAPH_ONLY, erodibility
from .core.erosion.factors import Factor
from .core.erosion.soil import CARBON_UNITS, PARTS, TEXTURE_UNITS, SoilUnits, finest_grid, from_polygons
from .core.errors import UserError
from .core.raster.grid import Grid
from .core.raster.layer import Layer
from .core.tables.cells import bare
from .tables import features_and_table
from .translation import tr

POLYGONS = "SOIL_POLYGONS"
PROPERTIES = {
    "sand": (tr("Sand"), tr("0.05 to 2 mm, in the topsoil.")),
    "silt": (tr("Silt"), tr("0.002 to 0.05 mm, in the topsoil. By default, 100 % less sand and clay.")),
    "clay": (tr("Clay"), tr("Under 0.002 mm, in the topsoil.")),
    "carbon": (tr("Organic carbon"), tr("Its content in the topsoil, not its stock.")),
    "very_fine_sand": (tr("Very fine sand"), tr("For the nomograph: 0.05 to 0.1 mm. By default, estimated from sand.")),
    "structure": (tr("Structure class"), tr("For the nomograph: 1 (very fine granular) to 4 (blocky). By default 2.")),
    "permeability": (tr("Permeability class"), tr("For the nomograph: 1 (rapid) to 6 (very slow). By default 3.")),
}


def texture_parameters(method_name: str) -> list[Any]:
    """All optional. Each property is a raster such as CARBON, a field such as CARBON_FIELD or a number."""
    method_tip = tr("epic needs only texture and carbon. nomograph also uses structure and permeability.")
    texture_tip = tr("Of sand, silt, clay and very fine sand. SoilGrids has g/kg.")
    carbon_tip = tr("SoilGrids has dg/kg. May be left unset for per cent, if texture is in per cent too.")
    polygons_tip = tr("In place of rasters. Fields called sand, silt, clay and carbon are found by themselves.")
    matter_tip = tr("The carbon input holds organic matter, which is 1.72 times the carbon.")
    tolerance_tip = tr("Parts that add up to within this of 100 % are scaled to 100 %.")
    return [
        *map(_raster, NEEDED),
        p.features(POLYGONS, tr("or soil polygons"), polygons_tip, [p.POLYGONS], optional=True),
        *map(_field, NEEDED),
        p.choice("TEXTURE_UNITS", tr("Units of sand, silt and clay"), texture_tip, TEXTURE_UNITS, "percent"),
        p.choice("CARBON_UNITS", tr("Units of organic carbon"), carbon_tip, CARBON_UNITS),
        p.choice(method_name, tr("Equation for K"), method_tip, METHODS, EPIC),
        *p.advanced(
            _value("carbon"),
            p.flag("ORGANIC_MATTER", tr("Carbon is given as organic matter"), matter_tip),
            *(declare(name) for name in NOMOGRAPH_ONLY for declare in (_raster, _field, _value)),
            p.number("SUM_TOLERANCE", tr("Tolerance of sand + silt + clay (%)"), tolerance_tip, 10, low=0, high=50),
        ),
    ]


def texture_given(call: Call) -> bool:
    return any(call.given(name.upper()) for name in (*NEEDED, POLYGONS))


def check_texture(call: Call, method_name: str) -> None:
    for name in NEEDED if call.text(method_name) == EPIC else PROPERTIES:
        sources, field = _sources(call, name), f"{name.upper()}_FIELD"
        if len(sources) > 1:
            raise UserError(f"{' and '.join(sources)} are both given. Clear one.")
        if field in sources and not call.given(POLYGONS):
            raise UserError(f"{field} is '{call.text(field)}', but there is no layer. Give {POLYGONS}.")
    _units(call)


def read_texture_k(call: Call, method_name: str, grid: Grid | None) -> Layer:
    """K in SI units on `grid`, or else on that of the finest texture raster."""
    method = call.text(method_name)
    unused = NOMOGRAPH_ONLY if method == EPIC else ()
    if ignored := [parameter for name in unused for parameter in _sources(call, name)]:
        call.job.warn(f"Not used by the EPIC equation: {', '.join(ignored)}. Set {method_name} to 'nomograph'.")
    properties, fields = _properties(call, [name for name in PROPERTIES if name not in unused])
    units, own = _units(call), finest_grid(properties)
    grid = grid or own
    if grid is None:
        raise UserError(f"{POLYGONS} is a vector layer and has no grid. Give a REFERENCE raster, such as the DEM.")
    job = call.job.quiet()
    if fields:
        polygons = features_and_table(call, POLYGONS, list(fields.values()))
        properties.update(zip(fields, from_polygons(job, *polygons, grid)))
    return erodibility(job, properties, method, units, grid)


def _properties(call: Call, names: list[str]) -> tuple[dict[str, Factor], dict[str, str]]:
    """The rasters and numbers, and the polygons' fields for the rest."""
    offered = call.source(POLYGONS)[0].fields().names() if call.given(POLYGONS) else []
    properties: dict[str, Factor] = {}
    fields = {}
    for name in names:
        key, sources = name.upper(), _sources(call, name)
        if sources == [key]:
            properties[name] = call.raster(key)
        elif sources == [f"{key}_VALUE"]:
            properties[name] = call.number(f"{key}_VALUE")
        elif sources:
            fields[name] = call.text(sources[0])
        elif name in NEEDED:
            if field := next((field for field in offered if bare(field) == name), ""):
                fields[name] = field
            elif name != "silt":
                number = "" if name in PARTS else f", or one number as {key}_VALUE"
                raise UserError(f"{key} is missing. Give it as a raster, or as {key}_FIELD of {POLYGONS}{number}.")
    if offered and not fields:
        raise UserError(f"{POLYGONS} is given, but rasters supply every property. Clear one or the other.")
    return properties, fields


def _sources(call: Call, name: str) -> list[str]:
    return [parameter for suffix in ("", "_FIELD", "_VALUE") if call.given(parameter := name.upper() + suffix)]


def _units(call: Call) -> SoilUnits:
    texture, carbon = call.text("TEXTURE_UNITS"), call.text("CARBON_UNITS")
    if not carbon and texture != "percent":
        raise UserError(f"TEXTURE_UNITS is '{texture}', so set CARBON_UNITS too. SoilGrids has carbon in dg/kg.")
    is_matter, tolerance = call.flag("ORGANIC_MATTER"), call.number("SUM_TOLERANCE")
    return SoilUnits(texture, carbon or "percent", is_matter, tolerance, is_carbon_declared=bool(carbon))


def _raster(name: str) -> Any:
    return p.raster(name.upper(), *PROPERTIES[name], optional=True)


def _field(name: str) -> Any:
    label, tip = PROPERTIES[name]
    return p.field(f"{name.upper()}_FIELD", tr("{}: field").format(label), tip, POLYGONS)


def _value(name: str) -> Any:
    label, tip = PROPERTIES[name]
    return p.number(f"{name.upper()}_VALUE", tr("{}: one value").format(label), tip, low=0)
