"""Credentials in an input's address reach no output, log line or error message."""

import io
import re
import zipfile
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from soilloss.algorithms.layers import describe_layer
from support import cases
from support.files import band_tags, raster
from support.http_server import serve_directory
from support.running import Log, refusal, run
from support.site_inputs import Site

# Base64 signatures contain slashes, so QGIS and pathlib take the last part for a file name.
TOKEN = "MadeUpHead/MadeUpTail"
PASSWORD = "MadeUpPassword"
SECRET_PATTERN = re.compile(b"madeup", re.IGNORECASE)
GDAL_SUFFIXES = (".tif", ".gpkg", ".csv")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("served")
    run("demodata", SIZE=64, DATES=2, OUTPUT_FOLDER=directory / "demo")
    return Site.of_demo(directory / "demo", directory)


@pytest.fixture(scope="module")
def create_address(site):
    with serve_directory(site.folder, TOKEN) as host, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "localhost")
        patch.setenv("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR")  # no requests for sidecar files

        def create(path, style="query"):
            location = f"{host}/{quote(Path(path).relative_to(site.folder).as_posix())}?sv=1&sig={TOKEN}"
            driver_prefix = "CSV:" if Path(path).suffix == ".csv" else ""  # a query hides the extension
            return (
                driver_prefix
                + {
                    "query": f"/vsicurl/http://{location}",
                    "userinfo": f"/vsicurl/http://user:{PASSWORD}@{location}",
                    "options": f"/vsicurl?cookie={PASSWORD * 20}&url={quote(f'http://{location}', safe='')}",
                }[style]
            )

        yield create


def to_parameter_value(address):
    """Return `address`, or a layer with QGIS's default name in QGIS 3.22, where Processing opens only local paths."""
    if Qgis.QGIS_VERSION_INT >= 34400:
        return address
    return (QgsRasterLayer if ".tif" in address else QgsVectorLayer)(address, Path(address).stem)


def assert_no_secret(content, origin="message"):
    content = content.encode() if isinstance(content, str) else content
    match = SECRET_PATTERN.search(content)
    assert match is None, f"{origin}: {content[max(0, match.start() - 200) : match.end() + 50]}"
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                assert_no_secret(archive.read(member), f"{origin}/{member}")


def assert_outputs_have_no_secret(log_text):
    assert_no_secret(log_text, "log")
    paths = [path for path in Path().rglob("*") if path.is_file()]
    assert paths
    for path in paths:
        assert_no_secret(str(path), "file name")
        assert_no_secret(path.read_bytes(), path)


@pytest.mark.parametrize("name", [name for name in cases.CASES if name != "demodata"])
def test_no_algorithm_writes_a_secret(name, site, create_address):
    if "lidar" in name:
        pytest.importorskip("laspy")

    def replace_paths(value):
        if isinstance(value, list):
            return list(map(replace_paths, value))
        if isinstance(value, Path) and value.suffix in GDAL_SUFFIXES:
            return to_parameter_value(create_address(value, "userinfo"))
        return value

    algorithm, feedback = cases.algorithm(name), Log()
    parameters = {key: replace_paths(value) for key, value in cases.get_quick_inputs(name, site).items()}
    parameters.update(cases.get_optional_output_inputs(name, site))
    for index, output in enumerate(algorithm.destinationParameterDefinitions()):
        parameters[output.name()] = Path(f"output_{index}.{output.defaultFileExtension()}".rstrip("."))
    results = run(algorithm.id(), feedback, **parameters)
    assert_outputs_have_no_secret(results.log + feedback.textLog())


@pytest.mark.parametrize("style", ["query", "userinfo", "options"])
def test_outputs_keep_the_file_name(style, site, create_address):
    cover, table = (to_parameter_value(create_address(path, style)) for path in (site.landcover, site.given["TABLE"]))
    results = run("lookup", INPUT=cover, TABLE=table, OUTPUT=Path("c.tif"))
    assert "TABLE 'c_table.csv'" in band_tags("c.tif")["FORMULA"]
    assert_outputs_have_no_secret(results.log)


def test_selected_features_of_a_layer_named_after_its_address(site, create_address):
    address = create_address(site.given["ZONES"])
    project, context = QgsProject(), QgsProcessingContext()
    context.setProject(project)
    layer = project.addMapLayer(QgsVectorLayer(address, address.rpartition("/")[2]))
    layer.selectAll()
    results = run("zonalsummary", context=context, INPUT=[site.loss], ZONES=layer.id(), SELECTED_ONLY=True)
    assert "zones.gpkg: only the" in results.log
    assert_outputs_have_no_secret(results.log)
    selection = QgsProcessingFeatureSourceDefinition(layer.id(), True)
    message = refusal("fieldcheck", context=context, INPUT=site.loss, SAMPLES=selection, FIELD="absent")
    assert "SAMPLES 'zones.gpkg'" in message


@pytest.mark.parametrize(
    ("provider", "address", "name", "expected"),
    [
        ("ogr", f"PG:dbname=soil password={PASSWORD}|layername=factors", f"soil password={PASSWORD}", "factors"),
        ("postgres", f"dbname='soil' password='{PASSWORD}' table=\"public\".\"factors\"", PASSWORD, "factors"),
        ("postgres", f"dbname='soil' password='{PASSWORD}' table=\"public\".\"factors\"", "C factors", "C factors"),
    ],
)
def test_database_layers_are_described_by_table_or_layer_name(provider, address, name, expected):
    class StubLayer:
        def providerType(self):
            return provider

        def source(self):
            return address

        def name(self):
            return name

    assert describe_layer(StubLayer()) == expected


@pytest.mark.parametrize("style", ["query", "userinfo", "options"])
@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        ("lsfactor", "DEM"),
        ("stack", "INPUT"),
        ("lookup", "TABLE"),
        ("predict", "MODEL"),
        ("lidarterrain", "INPUT"),
        ("classic_rusle", "DEM"),
    ],
)
def test_an_address_that_cannot_be_opened(name, parameter, style, site, create_address):
    if "lidar" in name:
        pytest.importorskip("laspy")
    algorithm = cases.algorithm(name)
    parameters = {**cases.CASES[name](site), **cases.outputs(name, ".")}
    address = create_address(site.folder / "absent.tif", style)
    parameters[parameter] = [address] if isinstance(parameters[parameter], list) else address
    message = refusal(algorithm.id(), **parameters)
    assert parameter in message
    assert_no_secret(message)
    # A model runs its steps without checkParameterValues.
    values = {
        key: list(map(str, value)) if isinstance(value, list) else str(value) for key, value in parameters.items()
    }
    feedback = Log()
    assert not algorithm.run(values, QgsProcessingContext(), feedback)[1]
    assert_no_secret(feedback.text + feedback.textLog())


def test_gdal_error_text_is_redacted(site, create_address):
    path = raster(site.folder / "replaced.tif", [[1, 2], [3, 4]])
    layer = QgsRasterLayer(create_address(path), "DEM")
    assert layer.isValid()
    Path(path).write_text("This is not a raster.")
    gdal.VSICurlClearCache()
    message = refusal("terrain", DEM=layer)
    assert "DEM 'replaced.tif' cannot be opened" in message
    assert_no_secret(message)


@pytest.mark.parametrize("through_vrt", [False, True])
def test_a_read_error_does_not_quote_the_end_of_the_signature(through_vrt, site, create_address):
    path = Path(raster(site.folder / f"truncated_{through_vrt}.tif", np.ones((300, 300))))
    path.write_bytes(path.read_bytes()[:50_000])
    address = create_address(path, "userinfo")
    if through_vrt:
        gdal.Translate(str(site.folder / "dem.vrt"), address)
    message = refusal("terrain", DEM=site.folder / "dem.vrt" if through_vrt else QgsRasterLayer(address, "DEM"))
    assert "cannot be read" in message
    assert_no_secret(message)


def test_the_traceback_of_an_unexpected_exception_is_redacted(site, create_address, monkeypatch):
    def raise_error(self, call):
        raise RuntimeError(f"signature {TOKEN} was rejected")

    algorithm = cases.algorithm("terrain")
    monkeypatch.setattr(type(algorithm), "execute", raise_error)
    with pytest.raises(QgsProcessingException, match=r"signature \*\*\* was rejected") as error:
        run("terrain", DEM=to_parameter_value(create_address(site.dem)))
    assert_no_secret(str(error.value))


def test_a_secret_in_the_band_tags_of_an_input_is_not_copied(site):
    formula = f"C by class, from TABLE 'PG:dbname=soil password={PASSWORD}', column 'c'"
    path = raster(site.folder / "tagged.tif", [[0.1, 0.2]], names=["c"], tags={"FORMULA": formula})
    assert_outputs_have_no_secret(run("stack", INPUT=[path]).log)
