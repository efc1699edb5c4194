"""Source descriptions and message redaction, for each address syntax of GDAL and QGIS. No address is opened."""

import pytest

from soilloss.algorithms.core.redaction import Redactor, describe_source, redact_credentials

ADDRESSES = {
    "/vsicurl/https://example.test/a/dem.tif?sv=1&sig=XXX/XXX.XXX%3D": "dem.tif",
    "https://user:XXX@example.test:8080/my%20dem.tif": "my dem.tif",
    "https://XXX@example.test/dem.tif": "dem.tif",
    "https://example.test/dem.tif?XXX": "dem.tif",
    "https://example.test/o/dir%2Fdem.tif?alt=media&token=XXX": "dem.tif",
    "https://user:XXX@example.test?key=XXX": "example.test",
    "/vsicurl?cookie=XXX&url=https%3A%2F%2Fexample.test%2Fdem.tif%3Fsig%3DXXX": "dem.tif",
    "/vsicurl?url=https://example.test/dem.tif&header.Authorization=Bearer%20XXX": "dem.tif",
    "/vsizip/{/vsicurl/https://example.test/a.zip?sig=XXX}/B04.tif": "B04.tif",
    'NETCDF:"/vsicurl/https://example.test/rain.nc?sig=XXX":tp': "rain.nc",
    "/vsis3/bucket/dem.tif|credential:AWS_SECRET_ACCESS_KEY=XXX/XXX": "dem.tif",
    "/downloads/dem.tif?sig=XXX": "dem.tif",
    "PG:dbname=soil password=XXX/XXX|layername=factors": "factors",
    "PG:dbname=soil password = 'XXX \\' XXX' table=dem mode=2": "dem",
    "dbname='soil' password='XXX' table=\"public\".\"factors\" (geom)": "factors",
    "postgresql://user:XXX@example.test/soil|layername=factors": "factors",
    "MySQL:soil,user=me,password=XXX,tables=factors": "database or service",
    "MSSQL:server=db;UID=me;PWD={XXX;XXX};tables=factors": "factors",
    "MSSQL:server=db;PWD=XXX XXX;tables=factors": "factors",
    "ODBC:me/XXX@soil|layername=factors": "factors",
    "OCI:me/XXX@soil": "database or service",
    "url='https://example.test/wfs?key=XXX' password='XXX' typename='soil'": "database or service",
}


@pytest.mark.parametrize(("address", "expected"), ADDRESSES.items())
def test_description_and_messages_have_no_credentials(address, expected):
    assert describe_source(address) == expected
    assert "XXX" not in redact_credentials(f"Cannot open `{address}': no such file.")
    redactor = Redactor()
    redactor.add_address(address)
    assert redactor.redact_text(f"Cannot open {address} now.") == f"Cannot open {expected} now."


@pytest.mark.parametrize("name", ["dem.tif", "what?.tif", "site #2.tif", "me@2x.tif", "year=2020.tif", "100%25.tif"])
def test_local_file_names_are_unchanged(name):
    redactor = Redactor()
    redactor.add_address(path := f"/data/year=2020/{name}")
    assert describe_source(path) == name
    assert redactor.redact_text(path) == path


def test_a_parameter_value_that_resembles_a_connection_string_is_unchanged():
    redactor = Redactor()
    redactor.add_address("forest=1, water=2")
    assert redactor.redact_text("forest=1, water=2") == "forest=1, water=2"


def test_a_short_password_does_not_mask_ordinary_words():
    redactor = Redactor()
    redactor.add_address("PG:dbname=maps password=soil")
    message = "Is the soil loss in t/ha? Set UNIT=mm, or see https://example.test/docs."
    assert redactor.redact_text(message) == message
