"""Tables as people save them, read through `lookup` and directly."""

import random
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal, ogr
from qgis.core import (
    QgsFeature,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsVectorLayer,
)

from soilloss.algorithms.core.errors import Cancelled, UserError
from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.tables.reading import read_csv
from soilloss.algorithms.core.tables.writing import write_csv
from support.files import box, raster, read, vector
from support.running import refusal, run

CLEAN = "code,name,c\n1,forest,0.01\n2,water,0\n3,bare,0.5\n"
SAVED = {
    "semicolons and decimal commas": "code;name;c\n1;forest;0,01\n2;water;0\n3;bare;0,5\n",
    "quoted decimal commas": 'code,c\n1,"0,01"\n2,"0,000"\n3,"0,5"\n',
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "other letter case": CLEAN.upper(),
    "stray spaces": ' code , name ,\xa0c \n 1 , "forest, dense", 0.01 \n2,water,0\n3,bare,0.5\xa0\n',
    "empty rows and columns": ",,,\n\n,code,c,\n,,,\n,1,0.01,\n\n,2,0,\n,3,0.5,\n,,,\n",
    "title": "C factors\n\n" + CLEAN,
    "title with a comma above semicolons": "C factors, 2024\ncode;c\n1;0,01\n2;0\n3;0,5\n",
    "title with a comma": "C factors, Wake County\ncode,c\n1,0.01\n2,0\n3,0.5\n",
    "preamble": "Year:,2024\nAuthor:,Lin\ncode,c\n1,0.01\n2,0\n3,0.5\n",
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "footer": CLEAN + "Total,,1.51\n\nSource: field survey\n",
    "row of units": "code,name,c\n(-),(-),(-)\n1,forest,0.01\n2,water,0\n3,bare,0.5\n",
    "no header": "1,0.01\n2,0\n3,0.5\n",
    "exponents": "code,c\n1,1.00E-02\n2,0\n3,.5\n",
}


def saved(text, encoding="utf-8"):
    Path("table.csv").write_bytes(text.encode(encoding))
    return Path("table.csv").absolute()


def check(table, **parameters):
    output = run("lookup", INPUT=raster("cover.tif", [[1, 2, 3]]), TABLE=table, **parameters)["OUTPUT"]
    assert read(output)[0] == pytest.approx([0.01, 0, 0.5])


def refused(table):
    return refusal("lookup", INPUT=raster("cover.tif", [[1, 2, 3]]), TABLE=table)


@pytest.mark.parametrize("form", SAVED)
def test_same_as_the_clean_table(form):
    check(saved(SAVED[form]))


def test_windows_text_in_a_column_that_is_not_needed():
    check(saved(CLEAN.replace("forest", "forêt"), "cp1252"))


@pytest.mark.parametrize(
    ("layer_encoding", "codec", "names"),
    [
        ("Big5", "cp950", ("森林", "水體", "裏地")),
        ("windows-1252", "cp1252", ("forêt", "étang", "dénudé")),
        ("UTF-8", "utf-8-sig", ("森林", "水體", "裸地")),
    ],
)
def test_a_csv_layer_is_read_with_its_encoding(layer_encoding, codec, names):
    text = "name,c\n{},0.01\n{},0\n{},0.5\n".format(*names)
    layer = QgsVectorLayer(str(saved(text, codec)))
    layer.setProviderEncoding(layer_encoding)
    cover = vector("cover.gpkg", [box(10 * index, 0, 10 * index + 10, 10) for index in range(3)], name=list(names))
    output = run("lookup", INPUT=cover, FIELD="name", REFERENCE=raster("grid.tif", [[1, 1, 1]]), TABLE=layer)["OUTPUT"]
    assert read(output)[0] == pytest.approx([0.01, 0, 0.5])


def test_text_that_is_not_utf8():
    assert "CSV UTF-8" in refused(saved("name,c\nforêt,0.1", "cp1252"))
    with pytest.raises(UserError, match="CSV UTF-8"):
        read_csv(Job(), saved(CLEAN, "utf-16"), "table")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("code,c\n1,0,01\n2,0\n3,0,5\n", "row 2 has 3 cells"),
        ("code,c\n1,0,01\n2,0,0\n3,0,5\n", "row 2 has 3 cells"),
        ("code,c\n1,0.01\n2,0\n3,0.1-0.5\n", "row 4, column 'c': '0.1-0.5' is not a number"),
        ("code,c\n1,1%\n", "'1%' is not a number"),
        ("code,c\n", "no rows"),
    ],
)
def test_unclear_table_names_the_cause(text, cause):
    assert cause in refused(saved(text))


def sheet(path, rows):
    """GDAL writes no header row for fields with its own default names, so these rows are the whole sheet."""
    dataset = gdal.GetDriverByName(Path(path).suffix[1:].upper()).Create(path, 0, 0, 0, gdal.GDT_Unknown)
    layer = dataset.CreateLayer("Sheet1")
    for number in range(3):
        layer.CreateField(ogr.FieldDefn(f"Field{number + 1}", ogr.OFTString))
    for row in rows:
        feature = ogr.Feature(layer.GetLayerDefn())
        for index, cell in enumerate(row):
            feature.SetField(index, cell)
        layer.CreateFeature(feature)
    return Path(path)


@pytest.mark.parametrize("name", ["table.xlsx", "table.ods", "table.gpkg", "table.dbf"])
def test_other_formats(name):
    source = gdal.OpenEx(str(saved(CLEAN)), open_options=["AUTODETECT_TYPE=YES"])
    gdal.VectorTranslate(name, source, format={"dbf": "ESRI Shapefile"}.get(name[6:], name[6:].upper()))
    check(Path(name))


@pytest.mark.parametrize("name", ["table.xlsx", "table.ods"])
def test_sheet_with_a_title_and_numbers_as_text(name):
    top = [["C factors"], [], ["Code", "Name", "C"], ["1", "forest", "0,01"], [], ["2", "water", "0"]]
    check(sheet(name, [*top, ["3", "bare", "0,5"]]))
    assert "row 7 (3)" in refused(sheet(f"unfilled_{name}", [*top, ["3", "bare"]]))


def test_memory_layer():
    layer = QgsVectorLayer("None?field=code:integer&field=c:double", "scratch", "memory")
    for attributes in ([1, 0.01], [None, None], [2, 0.0], [3, 0.5]):
        feature = QgsFeature(layer.fields())
        feature.setAttributes(attributes)
        layer.dataProvider().addFeature(feature)
    check(layer)


TWO_YEARS = "year,code,c\n2004,1,0.01\n2004,2,0\n2004,3,0.5\n2008,3,0.9\n"


def test_filtered_layer():
    layer = QgsVectorLayer(str(saved(TWO_YEARS)), "years", "ogr")
    assert "two values" in refused(layer)
    layer.setSubsetString("year = '2004'")
    check(layer)


def test_selected_features():
    layer, project, context = QgsVectorLayer(str(saved(TWO_YEARS)), "years"), QgsProject(), QgsProcessingContext()
    project.addMapLayer(layer)
    context.setProject(project)
    layer.selectByExpression("year = '2004'")
    check(QgsProcessingFeatureSourceDefinition(layer.id(), True), context=context)


def test_edits_that_are_not_saved_yet():
    layer = QgsVectorLayer(str(saved(CLEAN.replace("0.5", ""))), "edited")
    layer.startEditing()
    layer.changeAttributeValue(max(layer.allFeatureIds()), 2, "0.5")
    check(layer)


def numbers(text):
    return read_csv(Job(), saved(text), "table").numbers(1).tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "7"], [1.234, 7]),
        (["1.234,5", "1 234,5", "−2"], [1234.5, 1234.5, -2]),
        (["1,234.5", "1,234,567", "1'234"], [1234.5, 1234567, 1234]),
        (["NA", "", "3"], [np.nan, np.nan, 3]),
    ],
)
def test_numbers_as_people_write_them(cells, expected):
    assert numbers("id;area\n" + "".join(f"1;{cell}\n" for cell in cells)) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("text", ['id,area\n1,"1,234"\n2,987', "id;area;c\n1;1.234;0,5"])
def test_thousands_or_decimals_is_not_guessed(text):
    with pytest.raises(UserError, match=r"row 2.*may mean 1234 or 1\.234"):
        numbers(text)


def test_first_row_without_a_number_is_not_the_header():
    assert read_csv(Job(), saved("name,c\ncloud,nodata\nwater,0\n"), "table").texts(0) == ["cloud", "water"]


@pytest.mark.parametrize("title", ["", "Demand, Wake County\n"])
def test_text_in_place_of_the_first_number_is_named(title):
    table = read_csv(Job(), saved(f"{title}class,area_ha\nforest,lots\nwater,30\n"), "table")
    with pytest.raises(UserError, match="column 'area_ha': 'lots' is not a number"):
        table.numbers(table.column("area_ha"))


def test_total_and_notes_below_the_table_are_not_data():
    table = read_csv(Job(), saved("class,Area (ha)\n1,20\n2,30\nTotal,50\n\nSource: survey\n"), "table")
    assert table.numbers(table.column("area_ha")).tolist() == [20, 30]


def test_headings_may_be_years():
    assert read_csv(Job(), saved("Demand\nclass,1990,2000\n1,20,30\n"), "table").names == ["class", "1990", "2000"]


def test_reading_can_be_cancelled():
    with pytest.raises(Cancelled):
        read_csv(Job(cancelled=lambda: True), saved(CLEAN), "table")


@pytest.mark.parametrize("seed", range(20))
def test_what_is_written_is_read_back(seed):
    chance = random.Random(seed)
    rows = [
        ("".join(chance.choices("=+-@'\",;|#aé林1", k=chance.randint(1, 5))), chance.gauss(0, 9)) for _ in range(30)
    ]
    with Job() as job:
        write_csv(job, "table.csv", ["name", "value"], rows)
    table = read_csv(Job(), "table.csv", "table")
    assert list(zip(table.texts(0), table.numbers(1))) == rows
    assert not any(cell[0] in "=+-@" for cell in table.columns[0])


def test_real_rain_gauge_and_plots(data):
    rain = read_csv(Job(), data / "rainfall/VMM_P01_010_2019_5min.csv", "rain")
    assert (len(rain), rain.names) == (16992, ["Date/Time", "Value [millimeter]"])
    plots = read_csv(Job(), data / "gnn_plots/vegan_varechem.csv", "plots")
    assert (len(plots), len(plots.names), plots.names[0]) == (24, 15, "field_1")
