"""Offsets, pre-collection metadata and quality bands: inputs whose NDVI is wrong unless they are read exactly."""

import math
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from support.files import band_names, band_tags, raster, read
from support.running import refusal, run

SENTINEL_2023 = "T33TWL_20230821T100031_{}_10m"
SENTINEL_2019 = "T33TWL_20190821T100031_{}_10m"
LANDSAT_LEVEL_2 = "LC08_L2SP_008059_20191201_20200825_02_T1_SR_{}"


def write_bands(pattern, dtype=np.uint16, **values):
    return [raster(f"{pattern.format(name)}.tif", np.array(row, dtype, ndmin=2)) for name, row in values.items()]


def write_stack(path, **values):
    return raster(path, np.array([[row] for row in values.values()], np.uint16), names=list(values))


def update_bands(paths, update):
    for path in paths:
        dataset = gdal.Open(str(path), gdal.GA_Update)
        update(dataset.GetRasterBand(1))
        del dataset


def compute_ndvi(**parameters):
    return read(run("indices", INPUT=run("scene", **parameters)["OUTPUT"])["OUTPUT"], "ndvi")[0]


def write_sentinel_metadata():
    offsets = "".join(f'<BOA_ADD_OFFSET band_id="{index}">-1000</BOA_ADD_OFFSET>' for index in range(13))
    Path("MTD_MSIL2A.xml").write_text(
        "<Level-2A_User_Product><PRODUCT_START_TIME>2023-08-21T10:00:31Z</PRODUCT_START_TIME>"
        f'<Granule granuleIdentifier="tile"/><BOA_QUANTIFICATION_VALUE>10000</BOA_QUANTIFICATION_VALUE>{offsets}'
        "</Level-2A_User_Product>"
    )
    return Path("MTD_MSIL2A.xml")


def write_mtl(path="a_MTL.txt", **items):
    items = {"SPACECRAFT_ID": "LANDSAT_5", "SENSOR_ID": "TM", "SUN_AZIMUTH": 140, "SUN_ELEVATION": 30, **items}
    lines = "".join(f"{key} = {value}\n" for key, value in items.items())
    Path(path).write_text(f"GROUP = L1_METADATA_FILE\n{lines}END_GROUP = L1_METADATA_FILE\nEND\n\0\0")
    return Path(path)


@pytest.mark.parametrize("pattern", [SENTINEL_2023, SENTINEL_2019])
def test_sentinel_2_scale_without_offset_is_ambiguous(pattern):
    inputs = {"BANDS": write_bands(pattern, B04=1400, B08=4000), "SCALE": "0.0001"}
    assert "OFFSET to -0.1" in refusal("scene", **inputs)
    cover = run("ndvicover", INPUT=run("scene", **inputs, OFFSET="-0.1")["OUTPUT"])["OUTPUT"]
    assert read(cover) == pytest.approx(math.exp(-6.5), rel=1e-3)  # NDVI 0.26 / 0.34
    assert compute_ndvi(**inputs, OFFSET="0") == pytest.approx(26 / 54)


def test_raw_scene_keeps_its_encoding_for_a_later_scale():
    scene = run("scene", BANDS=write_bands(SENTINEL_2023, B04=1400, B08=4000))["OUTPUT"]
    assert "OFFSET" in refusal("indices", INPUT=scene, SCALE="0.0001")


def test_dark_pixels_show_that_sentinel_2_has_no_offset():
    bands = write_bands(SENTINEL_2023, B04=[1200, 300], B08=[3000, 2700])
    assert compute_ndvi(BANDS=bands, SCALE="0.0001") == pytest.approx([3 / 7, 0.8])


def test_offset_in_a_band_tag_is_applied():
    bands = write_bands("{}", red=1400, nir=4000)
    update_bands(bands, lambda band: band.SetMetadataItem("BOA_ADD_OFFSET", "-1000"))
    assert compute_ndvi(BANDS=bands, SCALE="0.0001") == pytest.approx(26 / 34)


def test_offset_in_a_dataset_tag_is_applied():
    bands = write_bands("{}", red=1400, nir=4000)
    for path in bands:
        gdal.Open(str(path), gdal.GA_Update).SetMetadataItem("BOA_ADD_OFFSET", "-1000")
    assert compute_ndvi(BANDS=bands, SCALE="0.0001") == pytest.approx(26 / 34)


def test_landsat_scale_without_offset():
    bands = write_bands(LANDSAT_LEVEL_2, B4=9000, B5=20000)
    assert compute_ndvi(BANDS=bands, SCALE="2.75e-5") == pytest.approx(0.3025 / 0.3975, abs=1e-6)
    assert "OFFSET is -0.2" in refusal("scene", BANDS=bands, SCALE="0.0001")
    renamed = write_bands("{}", red=9000, nir=20000)
    assert "OFFSET of -0.2" in refusal("scene", BANDS=renamed, SCALE="0.0000275")
    assert "OFFSET of -0.1" in refusal("scene", BANDS=renamed, SCALE="2e-5")


@pytest.mark.parametrize("pattern", ["S2_SR_HARMONIZED_{}", "20230821T100031_20230821T100559_T33TWL.{}"])
def test_harmonised_file_name_overrides_the_offset_in_metadata(pattern):
    bands = write_bands(pattern, B04=1200, B08=3000)
    assert compute_ndvi(BANDS=bands, METADATA=write_sentinel_metadata()) == pytest.approx(3 / 7)
    assert "OFFSET to 0" in refusal("scene", BANDS=bands, SCALE="0.0001", OFFSET="-0.1")


def test_earth_search_file_with_an_offset_in_metadata_is_ambiguous():
    bands = write_bands("S2A_33TWL_20230821_0_L2A_{}", B04=1200, B08=3000)
    assert "OFFSET to 0" in refusal("scene", BANDS=bands, METADATA=write_sentinel_metadata())
    assert compute_ndvi(BANDS=bands, METADATA=write_sentinel_metadata(), OFFSET="0") == pytest.approx(3 / 7)


@pytest.mark.parametrize(("dark_red", "dark_nir"), [(900, 3000), (300, 150)], ids=["vegetation", "water"])
def test_offset_that_makes_dark_pixels_negative(dark_red, dark_nir):
    bands = write_bands(SENTINEL_2023, B04=[1200] * 19 + [dark_red], B08=[3000] * 19 + [dark_nir])
    metadata = write_sentinel_metadata()
    assert "OFFSET to 0" in refusal("scene", BANDS=bands, METADATA=metadata)
    assert "OFFSET to 0" in refusal("scene", BANDS=bands, SCALE="0.0001", OFFSET="-0.1")
    assert compute_ndvi(BANDS=bands, METADATA=metadata, OFFSET="0")[0] == pytest.approx(3 / 7)
    assert compute_ndvi(BANDS=bands, METADATA=metadata, OFFSET="-0.1")[0] == pytest.approx(9 / 11)


def test_offset_stored_in_a_harmonised_file():
    bands = write_bands(SENTINEL_2023, B04=400, B08=3000)
    update_bands(bands, lambda band: (band.SetScale(1e-4), band.SetOffset(-0.1)))
    assert "-a_offset 0" in refusal("scene", BANDS=bands)


def test_slightly_negative_water_and_shadow_are_accepted():
    bands = write_bands(SENTINEL_2023, B04=[1400, 950, 850], B08=[4000, 900, 1300])
    assert compute_ndvi(BANDS=bands, METADATA=write_sentinel_metadata())[0] == pytest.approx(26 / 34)
    bands = write_bands(LANDSAT_LEVEL_2, B4=[9000, 9000, 5000], B5=[20000, 20000, 8000])
    assert compute_ndvi(BANDS=bands, SCALE="2.75e-5", OFFSET="-0.2")[0] == pytest.approx(0.761, abs=1e-3)


@pytest.mark.parametrize("pattern", ["desert_{}", SENTINEL_2019, "HLS.S30.T33TWL.2023233T100031.v2.0.{}"])
def test_desert_without_an_offset(pattern):
    bands = write_bands(pattern, B04=3500, B08=4500)
    assert compute_ndvi(BANDS=bands, BAND_NAMES="red,nir", SCALE="0.0001") == pytest.approx(0.125)


def test_desert_with_an_offset():
    bands = write_bands(SENTINEL_2023, B04=4500, B08=5500)
    assert compute_ndvi(BANDS=bands, METADATA=write_sentinel_metadata()) == pytest.approx(0.125)
    assert compute_ndvi(BANDS=bands, SCALE="0.0001", OFFSET="-0.1") == pytest.approx(0.125)


@pytest.mark.parametrize("file_name", ["a_MTL.txt", "a_MTL.TXT"])
def test_pre_collection_landsat_5_gives_reflectance(file_name):
    coefficients = {"RADIANCE_MULT_BAND_3": 1.044, "RADIANCE_ADD_BAND_3": -2.214}
    coefficients |= {"RADIANCE_MULT_BAND_4": 0.876, "RADIANCE_ADD_BAND_4": -2.386}
    metadata = write_mtl(file_name, DATE_ACQUIRED="2005-01-04", **coefficients)
    scene = run("scene", BANDS=write_bands("LT50160352005004GNC01_{}", B3=30, B4=80), METADATA=metadata)["OUTPUT"]
    red, nir = (math.pi * 0.9833**2 / 0.5 * ratio for ratio in (29.106 / 1536, 67.694 / 1031))  # at perihelion
    assert [read(scene, name).item() for name in ("red", "nir")] == pytest.approx([red, nir], rel=1e-3)
    assert band_names(run("indices", INPUT=scene)["OUTPUT"]) == ["ndvi", "savi"]
    assert read(run("ndvicover", INPUT=scene)["OUTPUT"]) == pytest.approx(math.exp(1 - nir / red), rel=1e-4)


def test_mtl_format_before_2012():
    ranges = {"LMAX_BAND3": 152.9, "LMIN_BAND3": -5, "QCALMAX_BAND3": 255, "QCALMIN_BAND3": 1}
    metadata = write_mtl(SPACECRAFT_ID="Landsat7", SENSOR_ID="ETM+", ACQUISITION_DATE="2010-01-04", **ranges)
    scene = run("scene", BANDS=write_bands("L71092085_08520100104_{}", B30=128), METADATA=metadata)["OUTPUT"]
    assert read(scene, "red") == pytest.approx(math.pi * 0.9833**2 / 0.5 * 73.95 / 1533, rel=1e-3)


def test_irradiances_agree_with_usgs_reflectance_coefficients(data):
    original = data / "metadata/landsat/LE07_L1TP_195025_20010730_20170204_01_T1_MTL.txt"
    lines = original.read_text().splitlines()
    Path("a_MTL.txt").write_text("\n".join(line for line in lines if "REFLECTANCE" not in line))
    bands = write_bands("LE07_L1TP_195025_20010730_20170204_01_T1_{}", B1=80, B2=70, B3=60, B4=100, B5=90, B7=50)
    expected, actual = (run("scene", BANDS=bands, METADATA=path)["OUTPUT"] for path in (original, Path("a_MTL.txt")))
    for name in band_names(expected):  # USGS recalibrated by a few per cent for Collection 1
        assert read(actual, name) == pytest.approx(read(expected, name), rel=0.05)


def test_mss_band_with_null_coefficients_is_left_out():
    coefficients = {
        f"{key}_BAND_{number}": "NULL" if number == 1 else value
        for number in (1, 2, 4)
        for key, value in (("REFLECTANCE_MULT", 0.002), ("REFLECTANCE_ADD", 0), ("QUANTIZE_CAL_MAX", 255))
    }
    metadata = write_mtl(SENSOR_ID="MSS", DATE_ACQUIRED="1985-06-01", **coefficients)
    bands = write_bands("{}", B1=0, B2=25, B4=100)
    scene = run("scene", BANDS=bands, METADATA=metadata)["OUTPUT"]
    assert {name: read(scene, name).item() for name in band_names(scene)} == pytest.approx({"red": 0.1, "nir": 0.4})
    assert "NULL" in refusal("scene", BANDS=bands[:1], METADATA=metadata)


@pytest.mark.parametrize(("zeniths", "azimuths", "expected"), [("39 NaN 41", "358 NaN 6", [2, 50]), ("NaN", "NaN", [])])
def test_nan_mean_sun_angles(zeniths, azimuths, expected):
    Path("MTD_TL.xml").write_text(
        f"<Level-2A_Tile_ID><TILE_ID>tile</TILE_ID><Sun_Angles_Grid><Zenith><VALUES>{zeniths}</VALUES></Zenith>"
        f"<Azimuth><VALUES>{azimuths}</VALUES></Azimuth></Sun_Angles_Grid><Mean_Sun_Angle>"
        "<ZENITH_ANGLE>NaN</ZENITH_ANGLE><AZIMUTH_ANGLE>NaN</AZIMUTH_ANGLE></Mean_Sun_Angle></Level-2A_Tile_ID>"
    )
    scene = run("scene", BANDS=write_bands("{}", B04=1400), METADATA=write_sentinel_metadata())["OUTPUT"]
    tags = band_tags(scene)
    assert read(scene) == pytest.approx(0.04)
    assert [float(tags[key]) for key in ("SUN_AZIMUTH", "SUN_ELEVATION") if key in tags] == pytest.approx(expected)


def test_earth_engine_export_is_masked_in_every_algorithm():
    masks = {"MSK_CLASSI_OPAQUE": [1, 0, 0, 0], "MSK_CLASSI_CIRRUS": [0, 1, 0, 0], "MSK_CLASSI_SNOW_ICE": [0, 0, 1, 0]}
    export = write_stack("export.tif", B4=[1200] * 4, B8=[3000] * 4, QA60=[0] * 4, **masks)
    expected = pytest.approx([np.nan, np.nan, 3 / 7, 3 / 7], nan_ok=True)
    assert compute_ndvi(BANDS=[export], SCALE="0.0001") == expected
    assert read(run("indices", INPUT=export, SCALE="0.0001")["OUTPUT"])[0] == expected
    bands = write_bands("{}", red=[1200] * 4, nir=[3000] * 4)
    assert compute_ndvi(BANDS=bands, SCALE="0.0001", CLOUD_MASK=export) == expected
    assert compute_ndvi(BANDS=bands + write_bands("export.{}", **masks), SCALE="0.0001") == expected


@pytest.mark.parametrize(("product", "nir_band"), [("L30", "B05"), ("S30", "B8A")])
def test_hls_fmask(product, nir_band):
    clear, cloudy = [0, 64, 80, 96, 192], [66, 68, 72, 255]  # snow, water and high aerosol stay
    values = {"B04": [1200] * 9, nir_band: [3000] * 9, "Fmask": clear + cloudy}
    bands = write_bands(f"HLS.{product}.T33TWL.2023233T100031.v2.0.{{}}", np.int16, **values)
    assert compute_ndvi(BANDS=bands, SCALE="0.0001") == pytest.approx([3 / 7] * 5 + [np.nan] * 4, nan_ok=True)


def test_fmask_class_codes_are_not_read_as_bits():
    inputs = {"BANDS": write_bands("{}", red=[1000] * 3, nir=[4000] * 3, fmask=[1, 2, 5]), "SCALE": "0.0001"}
    assert "CLOUD_VALUES" in refusal("scene", **inputs)
    assert compute_ndvi(**inputs, CLOUD_VALUES="2,3") == pytest.approx([0.6, np.nan, 0.6], nan_ok=True)


def test_real_mountain_scene_accepts_only_the_offset_that_it_has(data):
    source = data / "change/andes_fire/image_2020-07-25.tif"
    numbers = np.array([read(source, "red"), read(source, "nir")])
    scaling = {"SCALE": "0.0001", "OFFSET": "-0.1"}
    harmonised = raster("first.tif", numbers.astype(np.uint16), names=["red", "nir"])
    assert "OFFSET to 0" in refusal("scene", BANDS=[harmonised], **scaling)
    with_offset = raster("second.tif", (numbers + 1000).astype(np.uint16), names=["red", "nir"])
    assert np.allclose(read(run("scene", BANDS=[with_offset], **scaling)["OUTPUT"]), numbers[0] / 10_000, atol=1e-6)
