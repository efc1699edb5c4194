from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.imagery.clouds import CLOUD_TYPES
from ..core.imagery.scene import Typed, prepare_scene
from ..translation import tr


class Scene(Algorithm):
    key = "scene"
    title = tr("Prepare scene")
    keywords = tr("landsat, sentinel, spot, reflectance, calibration, cloud mask, satellite, bands")
    manual = tr("""
        Turns the band files of one image into a scene: one GeoTIFF of named reflectance bands that carries its date
        and sun angles, so that later steps need not ask for them.

        Reflectance = number x scale + offset, divided by sin(sun elevation) for level-1 Landsat and SPOT. The values
        come from the Landsat, Sentinel-2 or SPOT metadata file; anything typed replaces them. With neither, the raw
        numbers are kept, which is enough for change detection but not for SAVI or for C from NDVI. A file that is
        scaled already is not scaled again.

        Files may come in any order and at several cell sizes; the finest is kept. Fill cells become missing, and
        thermal and panchromatic bands are left out. A QA_PIXEL, BQA, SCL, MSK_CLASSI or Fmask band among the files
        masks clouds.
    """)

    def declare(self) -> list[Any]:
        names = tr("Where file names don't say: one for each band, such as green,red,nir or B4,B5. 'skip' drops one.")
        metadata = tr("Landsat _MTL.txt, .json or .xml; Sentinel-2 MTD_MSIL2A.xml or MTD_MSIL1C.xml; SPOT DIMAP.")
        file_filter = tr("Metadata (*.txt *.TXT *.json *.JSON *.xml *.XML *.dim *.DIM)")
        clouds = tr("A quality band, a raster that is not 0 on clouds, or polygons around them.")
        divide = tr(
            "For a typed level-1 scale, such as Landsat 8's 2e-5. With metadata and no typed scale, it is done unasked."
        )
        return [
            p.rasters("BANDS", tr("Bands"), tr("The files of one image, single or multiband.")),
            p.text("BAND_NAMES", tr("Band names"), names),
            p.file("METADATA", tr("Metadata file"), metadata, file_filter, True),
            p.text("SCALE", tr("Scale"), tr("Multiplies the stored numbers. One number, or one for each band.")),
            p.text("OFFSET", tr("Offset"), tr("Added after scaling. One number, or one for each band.")),
            p.number("SUN_AZIMUTH", tr("Sun azimuth"), tr("Degrees clockwise from north."), low=-180, high=360),
            p.number("SUN_ELEVATION", tr("Sun elevation"), tr("Degrees above the horizon."), low=0, high=90),
            p.text("DATE", tr("Date"), tr("When the image was taken, as yyyy-mm-dd.")),
            p.raster_or_polygons("CLOUD_MASK", tr("Cloud mask"), clouds, optional=True),
            *p.advanced(
                p.choice("CLOUD_TYPE", tr("Kind of cloud mask"), tr("With auto, by its name."), CLOUD_TYPES, "auto"),
                p.text("CLOUD_VALUES", tr("Values to mask"), tr("Comma-separated codes, in place of the kind's own.")),
                p.flag("DIVIDE_BY_SUN", tr("Divide by sin(sun elevation)"), divide),
            ),
            p.raster_output("OUTPUT", tr("Scene"), tr("A GeoTIFF with named bands, in order of wavelength.")),
        ]

    def execute(self, call: Call) -> None:
        typed = Typed(
            band_names=call.texts("BAND_NAMES"),
            scale=call.texts("SCALE"),
            offset=call.texts("OFFSET"),
            date=call.text("DATE"),
            sun_azimuth=call.optional(call.number, "SUN_AZIMUTH"),
            sun_elevation=call.optional(call.number, "SUN_ELEVATION"),
            divide_by_sun=call.flag("DIVIDE_BY_SUN"),
            cloud_type=call.text("CLOUD_TYPE"),
            cloud_values=call.texts("CLOUD_VALUES"),
        )
        clouds = call.optional(call.raster_or_polygons, "CLOUD_MASK", "")
        call.write(prepare_scene(call.job, call.rasters("BANDS"), call.optional(call.file, "METADATA"), typed, clouds))
