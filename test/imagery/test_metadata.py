"""Scenes from metadata files: small ones written here, and the providers' own."""

import math
import shutil
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from support.files import band_names, band_tags, raster, read
from support.running import refusal, run

LEVEL_2 = "LC08_L2SP_008059_20191201_20200825_02_T1"
LEVEL_1_SCALING = {"REFLECTANCE_MULT": 2e-5, "REFLECTANCE_ADD": -0.1, "QUANTIZE_CAL_MAX": 65535}
SAFE_2023 = "sentinel2/S2A_MSIL2A_20230821T221941_N0509_R029_T01KAB_20230822T021825.SAFE"


def bands(prefix, place=None, **values):
    options = {"crs": "EPSG:4326", "origin": place, "cell": 1e-4} if place else {}
    return [raster(f"{prefix}{name}.tif", np.array([row], np.uint16), **options) for name, row in values.items()]


def written(name, text):
    Path(name).write_text(text)
    return Path(name).absolute()


def landsat_level_1():
    lines = [
        *("GROUP = L1_METADATA_FILE", 'SPACECRAFT_ID = "LANDSAT_8"', 'SENSOR_ID = "OLI_TIRS"'),
        *("DATE_ACQUIRED = 2020-06-01", "SUN_AZIMUTH = 140", "SUN_ELEVATION = 30"),
        *(f"{key}_BAND_{n} = {value}" for n in (4, 5) for key, value in LEVEL_1_SCALING.items()),
        "END_GROUP = L1_METADATA_FILE",
    ]
    return written("a_MTL.txt", "\n".join(lines))


def tags(**items):
    return "".join(f"<{name}>{value}</{name}>" for name, value in items.items())


def acquisition(output):
    stated = band_tags(output)
    return stated["DATE"], round(float(stated["SUN_AZIMUTH"]), 3), round(float(stated["SUN_ELEVATION"]), 3)


@pytest.mark.parametrize("scaled_in_file", [False, True])
def test_level_1_is_divided_by_the_sun_and_loses_fill_and_saturation(scaled_in_file):
    files = bands("", B5=[20000] * 40 + [20000, 20000], B4=[10001] * 40 + [0, 65535])
    for file in files if scaled_in_file else []:
        dataset = gdal.Open(str(file), gdal.GA_Update)
        dataset.GetRasterBand(1).SetScale(2e-5)
        dataset.GetRasterBand(1).SetOffset(-0.1)
        del dataset
    output = run("scene", BANDS=files, METADATA=landsat_level_1())["OUTPUT"]
    assert read(output, "red")[0, -3:] == pytest.approx([0.20004, np.nan, np.nan], nan_ok=True)
    assert read(output, "nir") == pytest.approx(0.6)
    assert acquisition(output) == ("2020-06-01", 140, 30)


def test_typed_values_replace_the_metadata():
    files = bands("", first=[10000])
    output = run("scene", BANDS=files, BAND_NAMES="b4", METADATA=landsat_level_1(), SUN_ELEVATION=90)["OUTPUT"]
    assert read(output, "red") == pytest.approx(0.1)


def test_bands_that_the_metadata_cannot_place():
    metadata = landsat_level_1()
    assert "BAND_NAMES" in refusal("scene", BANDS=bands("", unknown=[9000]), METADATA=metadata)
    assert "no calibration" in refusal("scene", BANDS=bands("", B2=[9000]), METADATA=metadata)
    assert "does not fit" in refusal("scene", BANDS=bands("", B4=[80]), METADATA=metadata)
    assert "Sentinel-2" in refusal("scene", BANDS=bands("T33TWL_20230821T101031_", B04=[9000]), METADATA=metadata)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "hello"),
        ("a.txt", "GROUP = L1_METADATA_FILE\nSUN_AZIMUTH = 1"),
        ("a.json", "{"),
        ("a.json", '{"LANDSAT_METADATA_FILE": {}}'),
        ("a.xml", "<a><b>"),
        ("a.DIM", "<Dimap_Document/>"),
    ],
)
def test_wrong_or_damaged_metadata_file(name, text):
    assert f"METADATA '{name}'" in refusal("scene", BANDS=bands("", red=[1]), METADATA=written(name, text))


def test_spot_5_file_is_stored_with_nir_first():
    info = "".join(
        tags(Spectral_Band_Info=tags(BAND_DESCRIPTION=name, PHYSICAL_GAIN=gain, PHYSICAL_BIAS=0))
        + tags(SOLAR_IRRADIANCE_VALUE=irradiance)
        for name, gain, irradiance in (("XS1", 2, 1858), ("XS2", 2.5, 1573), ("XS3", 1.25, 1043))
    )
    text = tags(Dimap_Document=tags(IMAGING_DATE="2004-01-04", SUN_AZIMUTH=150, SUN_ELEVATION=30) + info)
    image = raster("IMAGERY.TIF", np.array([[[100]], [[50]], [[60]]], np.uint8))
    output = run("scene", BANDS=[image], METADATA=written("METADATA.DIM", text))["OUTPUT"]
    factor = math.pi * 0.9833**2 / 0.5  # at perihelion
    expected = {"green": factor * 30 / 1858, "red": factor * 20 / 1573, "nir": factor * 80 / 1043}
    assert {name: read(output, name).item() for name in band_names(output)} == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(("processing", "red"), [("BASIC", math.pi * 0.9833**2 * 30 / 750), ("REFLECTANCE", 0.03)])
def test_spot_6(processing, red):
    calibration = "".join(
        tags(Band_Radiance=tags(BAND_ID=name, GAIN=10, BIAS=0), Band_Solar_Irradiance=tags(BAND_ID=name, VALUE=value))
        for name, value in (("B0", 2000), ("B1", 1800), ("B2", 1500), ("B3", 1100))
    )
    places = "".join(
        tags(Located_Geometric_Values=tags(LOCATION_TYPE=place, SUN_AZIMUTH=150, SUN_ELEVATION=elevation))
        for place, elevation in (("TopCenter", 29), ("Center", 30))
    )
    order = tags(RED_CHANNEL="B2", GREEN_CHANNEL="B1", BLUE_CHANNEL="B0", ALPHA_CHANNEL="B3")
    head = tags(IMAGING_DATE="2016-01-04", RADIOMETRIC_PROCESSING=processing, Band_Display_Order=order)
    metadata = written("DIM_SPOT6.XML", tags(Dimap_Document=head + calibration + places))
    image = raster("IMG.TIF", np.array([300, 400, 500, 900], np.uint16).reshape(4, 1, 1))
    assert read(run("scene", BANDS=[image], METADATA=metadata)["OUTPUT"], "red") == pytest.approx(red, rel=1e-3)


@pytest.mark.parametrize("extension", ["txt", "json", "xml"])
def test_level_2_metadata_repeats_its_keys_with_level_1_values(data, extension):
    files = bands(f"{LEVEL_2}_SR_", B5=[20000], B4=[9000])
    scene = run("scene", BANDS=files, METADATA=data / f"metadata/landsat/{LEVEL_2}_MTL.{extension}")["OUTPUT"]
    output = run("indices", INPUT=scene)["OUTPUT"]
    assert [read(output, name).item() for name in ("ndvi", "savi")] == pytest.approx([0.7610, 0.5056], abs=5e-5)
    assert acquisition(output) == ("2019-12-01", 136.317, 57.087)


@pytest.mark.parametrize(
    ("file", "place", "number", "nir"),
    [
        ("LT05_L2SP_058014_20110312_20200823_02_T1_MTL.xml", (-130, 65.6), 20000, 0.35),
        ("LE07_L1TP_195025_20010730_20170204_01_T1_MTL.txt", (9, 50), 100, 0.274672 / math.sin(math.radians(53.87765))),
    ],
)
def test_band_4_is_nir_on_older_landsats(data, file, place, number, nir):
    output = run("scene", BANDS=bands("", place, B4=[number]), METADATA=data / "metadata/landsat" / file)["OUTPUT"]
    assert read(output, "nir") == pytest.approx(nir, abs=1e-6)


def test_metadata_of_another_level_date_or_place(data):
    metadata = data / f"metadata/landsat/{LEVEL_2}_MTL.txt"
    for old, new, expected in (("L2SP", "L1TP", "the level"), ("20191201", "20191217", "the date")):
        assert expected in refusal("scene", BANDS=bands(LEVEL_2.replace(old, new), _B4=[9000]), METADATA=metadata)
    assert "outside" in run("scene", BANDS=bands("", B4=[9000]), METADATA=metadata).log


@pytest.mark.parametrize("file", ["MTD_MSIL2A.xml", "GRANULE/*/MTD_TL.xml"])
def test_sentinel_2_offset_is_not_forgotten(data, file):
    files = bands("", (-179.9, -16.8), B08=[3338, 0], B04=[1718, 0])
    scene = run("scene", BANDS=files, METADATA=next((data / "metadata" / SAFE_2023).glob(file)))["OUTPUT"]
    ndvi = read(run("indices", INPUT=scene)["OUTPUT"], "ndvi")
    assert ndvi[0] == pytest.approx([0.5301, np.nan], abs=5e-5, nan_ok=True)
    assert acquisition(scene) == ("2023-08-21", 43.301, 51.583)


@pytest.mark.parametrize(("product", "prefix"), [("*L2A_2019*", "T07HFE_20190212"), ("*L1C*", "T46RER_20210908")])
def test_sentinel_2_offset_never_comes_from_the_date(data, product, prefix):
    metadata = next((data / "metadata/sentinel2").glob(f"{product}/MTD_MSI*.xml"))
    output = run("scene", BANDS=bands(f"{prefix}T000000_", B04=[1718]), METADATA=metadata, DATE="2024-01-01")["OUTPUT"]
    assert read(output, "red") == pytest.approx(0.1718)
    assert "SUN_ELEVATION" in band_tags(output)


def test_sentinel_2_bands_whose_offset_was_already_removed(data):
    files = bands("", (179.5, -16.8), B04=[400], B08=[2338])
    assert "does not fit" in refusal("scene", BANDS=files, METADATA=data / "metadata" / SAFE_2023 / "MTD_MSIL2A.xml")


def test_sentinel_2_tile_file_alone(data):
    shutil.copy(next((data / "metadata" / SAFE_2023).glob("GRANULE/*/MTD_TL.xml")), "MTD_TL.xml")
    assert "MTD_MSIL2A.xml" in refusal("scene", BANDS=bands("", B04=[1718]), METADATA=Path("MTD_TL.xml"))


def test_spot_without_irradiance_gives_radiance(data):
    files = bands("", (4.7, 43.9), IMAGERY=[100, 0, 255])
    output = run("scene", BANDS=files, METADATA=data / "metadata/spot/METADATA.DIM")["OUTPUT"]
    assert read(output, "pan")[0] == pytest.approx([100 / 4.357726, np.nan, 255 / 4.357726], nan_ok=True)
    assert band_tags(output)["unit"] == "radiance"
    assert acquisition(output) == ("2001-11-29", 165.084, 23.546)


def test_level_1_scale_is_divided_by_the_sun_when_it_repeats_the_metadata():
    inputs = {"BANDS": bands("", B4=[10000]), "METADATA": landsat_level_1()}
    assert read(run("scene", **inputs, SCALE="2e-5")["OUTPUT"]) == pytest.approx(0.2)
    results = run("scene", **inputs, SCALE="4e-5", OFFSET="-0.2")
    assert read(results["OUTPUT"]) == pytest.approx(0.2)
    assert "Tick DIVIDE_BY_SUN" in results.log


def test_metadata_of_another_area_gives_no_sun_angles(data):
    files, directory = bands("", B4=[9000]), data / "metadata/landsat"
    output = run("scene", BANDS=files, METADATA=directory / f"{LEVEL_2}_MTL.txt")["OUTPUT"]
    assert read(output) == pytest.approx(0.0475)
    assert not {"DATE", "SUN_AZIMUTH", "SUN_ELEVATION"} & band_tags(output).keys()
    level_1 = directory / "LC08_L1TP_195025_20130707_20170503_01_T1_MTL.txt"
    assert "outside" in refusal("scene", BANDS=files, METADATA=level_1)
