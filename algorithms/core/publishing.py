"""Moves staged files to their destinations as one transaction."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from .errors import NO_SPACE_ERRNOS, UserError

BACKUP_DIRECTORY = "backup"  # a sibling of the staging directory
# Statistics, overviews, masks, attribute tables and SQLite journals, appended to the full file name.
APPENDED_SIDECARS = (".aux.xml", ".ovr", ".msk", ".msk.ovr", ".vat.dbf", ".vat.cpg", "-wal", "-shm", "-journal")
# Parts, indexes and schemas that share the file's stem. Styles (.qml) are the user's, and stay.
SIDECARS_BY_SUFFIX = {
    ".shp": (".shx", ".dbf", ".prj", ".qpj", ".cpg", ".qix", ".sbn", ".sbx", ".idm", ".ind"),
    ".csv": (".csvt",),
    ".gml": (".gfs", ".xsd"),
    ".tab": (".dat", ".map", ".id", ".ind"),
}


def list_dataset_files(path: Path) -> list[Path]:
    """Return `path` and every sidecar that it can have, whether or not they exist."""
    suffixes = SIDECARS_BY_SUFFIX.get(path.suffix.lower(), ())
    return [
        path,
        *(path.with_name(path.name + suffix) for suffix in APPENDED_SIDECARS),
        *(path.with_suffix(variant) for suffix in suffixes for variant in (suffix, suffix.upper())),
    ]


def sync_file(path: Path) -> None:
    """Flush `path` to storage. Network drives and quotas may report a failed write only here."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextlib.contextmanager
def publish_files(staging_directories: Mapping[Path, Path], obsolete_paths: list[Path]) -> Iterator[None]:
    """Back up `obsolete_paths`, then move the contents of each staging directory to its key, the output directory.

    Every move is reverted if one fails or the `with` body raises. All backups precede the first publication, so a
    file that another program has locked stops the transaction before any output changes.
    """
    moves: list[tuple[Path, Path]] = []
    backup_directories = {key: value.with_name(BACKUP_DIRECTORY) for key, value in staging_directories.items()}
    try:
        for path in filter(Path.is_file, obsolete_paths):
            backup_path = backup_directories[path.parent] / path.name
            with _translate_move_errors(path):
                backup_path.parent.mkdir(exist_ok=True)
                moves.append((path, path.rename(backup_path)))
        for output_directory, staging_directory in staging_directories.items():
            for staged_path in sorted(staging_directory.iterdir()):
                with _translate_move_errors(output_directory / staged_path.name):
                    moves.append((staged_path, staged_path.replace(output_directory / staged_path.name)))
        yield
    except BaseException as error:
        _revert_moves(moves, error)
        raise
    for backup_directory in backup_directories.values():
        for backup_path in backup_directory.glob("*"):
            with contextlib.suppress(OSError):
                backup_path.unlink()


def has_backups(directory: Path) -> bool:
    """Whether `directory` holds earlier outputs that a killed run or a failed rollback did not restore."""
    return any((directory / BACKUP_DIRECTORY).glob("*"))


def _revert_moves(moves: list[tuple[Path, Path]], cause: BaseException) -> None:
    failures = []
    for source, destination in reversed(moves):
        try:
            destination.rename(source)
        except OSError:
            failures.append(f"{destination} could not be moved back to {source}.")
    if failures:
        raise UserError(f"{cause} The rollback is incomplete: {' '.join(failures)}") from cause


@contextlib.contextmanager
def _translate_move_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_SPACE_ERRNOS:
            raise
        raise UserError(
            f"{path} cannot be replaced: {error.strerror or error}. It may be open in QGIS or another program. "
            "Remove its layer or close the file, or choose another output."
        ) from error
