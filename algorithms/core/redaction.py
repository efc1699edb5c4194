"""Removal of credentials from data source addresses, and from messages that may quote them."""

from __future__ import annotations

import re
from pathlib import PurePath
from urllib.parse import parse_qs, quote, unquote

MASK = "***"
# A shorter value may be an ordinary word, so it is masked only beside its key or inside its address.
MIN_BARE_SECRET_LENGTH = 12
MIN_BASENAME_LENGTH = 6

_URL = re.compile(r"[a-z][a-z0-9+]+://(?:[^/?#]*@)?(?P<host>[\w.-]*)[^/?#]*(?P<path>[^?#;|\"<>}]*)", re.IGNORECASE)
_CONNECTION = re.compile(
    r"(?:PG|PGB|MySQL|MSSQL|ODBC|OCI|HANA|IDB|ADBC|MongoDBv3|GeoRaster|geor):|(?:\w+:)?\w+=(?:'|[^/\\]*[ ,;])",
    re.IGNORECASE,
)
_TABLE_NAME = re.compile(r"""(?:\|layername=|[ :;,]tables?=(?:"[^"]*"\.)?)["']?([^"'|;,()\s]+)""", re.IGNORECASE)
_SUBDATASET = re.compile(r'\w+:"(?P<file>[^"]+)":')
_ARCHIVE_MEMBER = re.compile(r"/vsi\w+/\{.*\}(?P<member>/[^|]+)")
_FILE_NAME = re.compile(r".+\.\w{1,8}|[\w -]{1,24}")
_QUERY_SUFFIX = re.compile(r"\?[\w.%-]+=.*", re.DOTALL)

# Group 1 of each pattern is the text to mask.
_CREDENTIAL_PATTERNS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # URL queries and /vsicurl? options
        r"""\?([\w.%-]+=[^\s"'<>]*[^\s"'<>.,:;)])""",
        r"""://[^\s?"'<>]+\?([^\s"'<>]*[^\s"'<>.,:;)])""",
        # URL userinfo; pathlib collapses the two slashes to one
        r""":/{1,2}([^\s/:@"]+:[^\s/"]*)@""",
        r"""://([^\s/"]+)@""",
        # user/password@database
        r"""\b(?:OCI|ODBC|GeoRaster|geor):[^\s/,@=]+[/,]("[^"]*"|[^\s@,]+)""",
        # key=value in libpq, ODBC and GDAL syntax
        r"(?:password|passwd|pwd|secret|token|api_?key|access_?key|account_?key|credential:\w+)\s*=\s*"
        r"""('(?:\\.|[^'\\])*'|"[^"]*"|\{(?:\}\}|[^}])*\}|[^;'"\n=]+(?=;)|\S+)""",
        r"<UserPwd>([^<]+)",
    )
)


def describe_source(address: str) -> str:
    """Return the file or table name in a path, URL or connection string.

    The name is extracted, not the credentials removed, so an unknown authentication scheme cannot reach an output.
    """
    if subdataset := _SUBDATASET.match(address):
        return describe_source(subdataset["file"])
    if archive := _ARCHIVE_MEMBER.match(address):
        return describe_source(archive["member"])
    if options := re.search(r"/vsi\w+\?(.*)", address.partition("://")[0]):
        parameters = parse_qs(address[options.start(1) :])
        nested_address = next(iter(parameters.get("url", parameters.get("file", []))), "")
        return describe_source(nested_address) or "remote file"
    connection, url = _CONNECTION.match(address), _URL.search(address)
    if connection or (url and url[0].lower().startswith("postgres")):
        table = _TABLE_NAME.search(redact_credentials(address)) or re.search(r"\|layername=([^|]+)", address)
        return table[1] if table else "database or service"
    if url:
        name = unquote(url["path"]).partition("?")[0].rstrip("/").rpartition("/")[2]
        # Some download services have a token in place of the file name.
        return name if _FILE_NAME.fullmatch(name) else url["host"]
    return redact_credentials(PurePath(_QUERY_SUFFIX.sub("", address.partition("|")[0])).name)


def is_remote_address(address: str) -> bool:
    """Return whether `address` is a URL or has credentials."""
    return bool(_URL.search(address) or redact_credentials(address) != address)


def redact_credentials(text: str) -> str:
    """Mask URL queries, URL userinfo and password-like options anywhere in `text`."""
    for pattern in _CREDENTIAL_PATTERNS:
        text = pattern.sub(_mask_group, text)
    return text


def _mask_group(match: re.Match[str]) -> str:
    return match.string[match.start() : match.start(1)] + MASK + match.string[match.end(1) : match.end()]


class Redactor:
    """Redacts messages by pattern, and by the addresses of one run, which a library may quote in part or re-encode."""

    def __init__(self) -> None:
        self._replacements: dict[str, str] = {}

    def add_address(self, address: str) -> None:
        if not is_remote_address(address):
            return
        replacements = dict.fromkeys((address, str(PurePath(address))), describe_source(address))
        # GDAL's read errors quote the text after the last slash, which may be the end of a base64 signature.
        basename = address.rpartition("/")[2]
        if len(basename) >= MIN_BASENAME_LENGTH and basename not in redact_credentials(address):
            replacements[basename] = describe_source(address)
        for text in (address, unquote(address)):
            for match in (match for pattern in _CREDENTIAL_PATTERNS for match in pattern.finditer(text)):
                values = [match[1].strip("'\"{}"), match[1].partition(":")[2]]
                values += [option.partition("=")[2] for option in match[1].split("&")]
                for value in values:
                    if len(value) >= MIN_BARE_SECRET_LENGTH:
                        replacements.update(dict.fromkeys((value, quote(value, safe="")), MASK))
        # Rebound, not mutated: worker threads may be logging.
        self._replacements = {**self._replacements, **replacements}

    def redact_text(self, text: str) -> str:
        for original, replacement in sorted(self._replacements.items(), key=lambda item: -len(item[0])):
            text = text.replace(original, replacement)
        return redact_credentials(text)
