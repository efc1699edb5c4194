from __future__ import annotations

from typing import Any

from .. import checks, factors
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.assessment.assess import assess
from ..core.assessment.study import Study, by_date, choose_reference_date, parse_landcover_date
from ..core.assessment.working_grid import choose_working_grid, crop_scene, validate_grid_size
from ..forests import forest_parameters, forest_settings, method_parameter
from ..lookups import lookup_parameters, lookup_table
from ..rainfall import rainfall_parameters, read_judged_r, read_relation
from ..site import read_site, site_parameters
from ..slopes import ls_parameters, ls_settings
from ..soils import check_texture, read_texture_k, texture_given, texture_parameters
from ..translation import tr


class Assess(Algorithm):
    key = "assess"
    title = tr("Assess soil loss")
    keywords = tr("erosion, usle, rusle, random forest, cover factor, watershed, ndvi")
    learns = True
    manual = tr("""
        Maps the cover factor C and soil loss for every scene, from a DEM and one land-cover map. Make each scene
        with Prepare scene. Give the date of the land-cover map, or put the scene that goes with it first.

        A = R x K x LS x C x P, in t/ha/yr (Wischmeier and Smith 1978). The table gives C for the land-cover map. The
        recommended method keeps that C unless the scenes show a change. Ground that lost vegetation to fire, a
        landslide or clearing gets a C that follows the cover lost. Ground that became another class of the map gets
        the C of that class, which a random forest names for each date. Season, crop rotation, haze, cloud and snow
        are not change, and a hidden cell keeps its last known state. The paper's method lets one random forest vote
        on every date: it reads low, and takes season for change.

        Under Advanced, rainfall can stand in for R, and soil texture for K.

        The folder receives c_<date>.tif, soil_loss_<date>.tif, summary.csv and report.html, and with the recommended
        method change_<date>.tif. The date 'lookup' is the land-cover map with its table. The work is done on the
        DEM's grid, or on that of the map's scene where the DEM is in degrees, and all dates are compared over the
        same cells.

        Run again into the same folder, it redoes only what the changed inputs affect, and it resumes after a crash.
        That work is kept in the subfolder .stages, which is safe to delete.
    """)

    def declare(self) -> list[Any]:
        scenes_tip = tr("One for each date.")
        date_tip = tr("A year or a day. The nearest scene goes with the map. If it is not set, the first scene does.")
        table, preset, *columns = lookup_parameters()
        return [
            p.dem(),
            p.raster_or_polygons("LANDCOVER", tr("Land-cover map"), tr("A raster of class codes, or polygons.")),
            p.field("LANDCOVER_FIELD", tr("Land-cover class field"), tr("Needed for polygons."), "LANDCOVER"),
            table,
            preset,
            p.rasters("SCENES", tr("Scenes"), scenes_tip),
            p.text("LANDCOVER_DATE", tr("Date of the land-cover map"), date_tip),
            *factors.declare("R", "K", "P"),
            *factors.declare_zones(),
            method_parameter(
                tr("recommended changes the mapped C only where the images show change. paper lets one forest vote.")
            ),
            *p.advanced(
                *columns,
                *rainfall_parameters("R_METHOD"),
                *factors.declare_r_by_date(),
                factors.declare_max_missing(),
                *texture_parameters("K_METHOD"),
                *ls_parameters("LS_METHOD"),
                *_declare_paper_parameters(),
                p.seed(),
                p.height_unit(),
            ),
            p.flag(
                "LOAD",
                tr("Open the soil-loss maps"),
                tr("Adds one layer for each date, and the latest map of change."),
                True,
            ),
            p.folder_output(tr("Receives the maps, the summary and the report.")),
            p.file_result("REPORT", tr("Report"), html=True),
            p.file_result("SUMMARY", tr("Summary table")),
            p.number_output("MEAN", tr("Mean soil loss on the latest date (t/ha/yr)")),
            p.number_output("TOTAL", tr("Total soil loss on the latest date (t/yr)")),
        ]

    def check(self, call: Call) -> None:
        checks.lookup(call)
        checks.factor_or_source(call, "R", call.given("RAINFALL"))
        checks.factor_or_source(call, "K", texture_given(call))
        checks.factors(call, "P")
        forest_settings(call)
        _read_landcover_date(call)
        if call.given("RAINFALL"):
            read_relation(call, "R_METHOD")
        if texture_given(call):
            check_texture(call, "K_METHOD")

    def execute(self, call: Call) -> None:
        dem, scenes = call.raster("DEM"), by_date(call.job, call.rasters("SCENES"))
        reference_date = choose_reference_date(call.job, scenes, _read_landcover_date(call))
        grid, method = choose_working_grid(dem, scenes[reference_date]), call.text("METHOD")
        validate_grid_size(dem, grid)
        unused = [parameter.name() for parameter in _declare_paper_parameters() if call.given(parameter.name())]
        if unused and method != "paper":
            call.job.warn(f"These inputs are not used, as only METHOD=paper reads them: {', '.join(unused)}.")
        landcover, table = call.raster_or_polygons("LANDCOVER", "LANDCOVER_FIELD"), lookup_table(call)
        r = factors.read_or_derive(call, "R", grid, call.given("RAINFALL"), read_judged_r)
        k = factors.read_or_derive(call, "K", grid, texture_given(call), read_texture_k)
        practice = factors.read_practice(call, grid)
        yearly = factors.read_r_by_date(call, list(scenes), grid)
        call.job.settle()
        study = Study(
            grid=grid,
            site=read_site(call),
            landcover=landcover,
            table=table,
            scenes={date: crop_scene(scene, grid) for date, scene in scenes.items()},
            reference_date=reference_date,
            is_reference_date_given=call.given("LANDCOVER_DATE"),
            r=r,
            r_by_date=yearly,
            k=k,
            p=practice,
            is_practice_given=factors.is_practice_given(call),
            max_missing_percent=call.number("MAX_MISSING_PERCENT"),
            zones=factors.read_zones(call, grid),
            learning=forest_settings(call),
            ls=ls_settings(call, "LS_METHOD"),
            inputs=call.inputs(),
        )
        folder = call.file_output("OUTPUT_FOLDER")
        outputs = assess(call.job, study, method, folder)
        if call.flag("LOAD"):
            for date in study.dates:
                call.load(outputs.maps[date].loss.path, f"{tr('Soil loss')} {date}")
            other_dates = [date for date in study.dates if date != reference_date]
            if other_dates and (change := outputs.maps[other_dates[-1]].change):
                call.load(change.path, f"{tr('Type of change')} {other_dates[-1]}")
        latest = outputs.rows[study.dates[-1]][0]
        call.figures(MEAN=latest.mean_loss, TOTAL=latest.total_loss)
        call.results.update(REPORT=str(folder / "report.html"), SUMMARY=str(folder / "summary.csv"))


def _declare_paper_parameters() -> list[Any]:
    """Return the parameters that only METHOD=paper reads, with labels that say so."""
    parameters = [parameter for parameter in (*site_parameters(), *forest_parameters()) if parameter.name() != "SEED"]
    for parameter in parameters:
        parameter.setDescription(f"{parameter.description()} {tr('(paper method only)')}")
    return parameters


def _read_landcover_date(call: Call) -> str:
    return call.optional(lambda name: parse_landcover_date(call.text(name)), "LANDCOVER_DATE") or ""
