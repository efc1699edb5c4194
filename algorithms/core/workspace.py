"""The files of one run. Outputs appear together, and only when the run succeeds."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .errors import NO_SPACE_ERRNOS, UserError
from .locks import LOCK, Lock
from .publishing import has_backups, list_dataset_files, publish_files, sync_file

STAGING, SCRATCH = ".soilloss-", "soilloss-"
FILES = "files"


class Workspace:
    def __init__(self, whole: Workspace | None = None) -> None:
        self._whole = whole
        self._inputs: list[Path] = []
        self._staged: dict[Path, Path] = {}
        self._staging_folders: dict[Path, Path] = {}
        self._new_folders: list[Path] = []
        self._scratch: Path | None = None
        self._serial = itertools.count()
        self._claimed: dict[Path, Lock] = {}
        self._endings: list[Callable[[bool], None]] = []
        self._committed = False
        self._updated_paths: set[Path] = set()
        self._verifiers: dict[Path, Callable[[Path], None]] = {}
        self._transactions: list[contextlib.AbstractContextManager[None]] = []
        self._is_replaceable: Callable[[Path], bool] = lambda _: True

    @contextlib.contextmanager
    def part(self) -> Iterator[Workspace]:
        """For a step whose outputs appear, and whose scratch files go, before the run ends."""
        part = Workspace(self)
        try:
            yield part
            part.commit()
        finally:
            part.clean_up()

    def at_end(self, action: Callable[[bool], None]) -> None:
        """`action` is told whether the outputs were published."""
        self._endings.append(action)

    def make_folder(self, folder: Path) -> None:
        """One that is new goes again if the run fails."""
        self._new_folders += [part for part in reversed([folder, *folder.parents]) if not part.exists()]
        with _writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)

    def protect(self, path: str | Path) -> None:
        """Marks a file as an input, which no output may replace."""
        self._inputs.append(Path(path))

    def restrict_overwrites(self, is_replaceable: Callable[[Path], bool], known_paths: Iterable[Path] = ()) -> None:
        """For a directory output, whose file names the user did not choose: replace only what `is_replaceable` accepts.

        `known_paths` are checked at once, and every output when it is staged and on commit.
        """
        self._is_replaceable = is_replaceable
        for path in known_paths:
            self._validate_ownership(path)

    def add_transaction(self, transaction: contextlib.AbstractContextManager[None]) -> None:
        """Join an in-place update to the commit, which enters it before publishing the files and exits it after."""
        self._transactions.append(transaction)

    def stage(self, path: str | Path, verify: Callable[[Path], None] | None = None, is_update: bool = False) -> Path:
        """Return where to write the output that becomes `path`. Sidecars written beside it move with it.

        The commit calls `verify` with the closed file. Pass one unless Python writes the file, which raises on failure.
        With `is_update` the new file preserves the content of the old one, so `path` may also be an input.
        """
        target = Path(path).resolve()
        if target in self._staged:
            raise UserError(f"Two outputs are both set to {path}. Give each its own file.")
        if target.is_dir():
            raise UserError(f"The output {path} is a folder. Give a file name.")
        if is_update:
            self._updated_paths.add(target)
        self._validate_target(target)
        folder = target.parent
        if folder not in self._staging_folders:
            self.make_folder(folder)
            with _writing_to(folder):
                self._staging_folders[folder] = self._claim(folder, STAGING)
        self._staged[target] = self._staging_folders[folder] / target.name
        if verify:
            self._verifiers[self._staged[target]] = verify
        return self._staged[target]

    def scratch(self, suffix: str) -> Path:
        """A fresh path for an intermediate file, removed when the run ends."""
        if self._scratch is None:
            # Inside the whole run's, which gets another try at files that Windows still has open.
            self._scratch = (
                self._whole.scratch("") if self._whole else self._claim(Path(tempfile.gettempdir()), SCRATCH)
            )
            self._scratch.mkdir(exist_ok=True)
        return self._scratch / f"{next(self._serial)}{suffix}"

    def commit(self) -> None:
        """Verify and flush every staged file, then publish all outputs and transactions, or none."""
        for staged_path, verify in self._verifiers.items():
            verify(staged_path)
        obsolete_paths = [path for target in self._staged for path in list_dataset_files(target)]
        for output_directory, staging_directory in self._staging_folders.items():
            obsolete_paths += [output_directory / path.name for path in staging_directory.iterdir()]
            for staged_path in filter(Path.is_file, staging_directory.rglob("*")):
                sync_file(staged_path)
        for target in self._staged:
            self._validate_target(target)
        # Transactions do their work first and commit last, while the files can still be rolled back.
        with contextlib.ExitStack() as publication, contextlib.ExitStack() as transactions:
            for transaction in self._transactions:
                transactions.enter_context(transaction)
            publication.enter_context(publish_files(self._staging_folders, obsolete_paths))
        self._new_folders.clear()
        self._committed = True

    def clean_up(self) -> None:
        while self._endings:
            self._endings.pop()(self._committed)
        for lock in self._claimed.values():
            lock.release()
        for folder in filter(None, [*self._claimed, self._scratch]):
            if not has_backups(folder):
                shutil.rmtree(folder, ignore_errors=True)
        for folder in reversed(self._new_folders):
            with contextlib.suppress(OSError):
                folder.rmdir()

    def _claim(self, parent: Path, prefix: str) -> Path:
        """An empty folder that is locked while this run lives. Those that killed runs left beside it are removed."""
        _sweep(parent, prefix)
        folder = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
        self._claimed[folder] = Lock(folder)
        (folder / FILES).mkdir()  # only now, so that no other run sweeps the folder before it is locked
        return folder / FILES

    def _validate_target(self, target: Path) -> None:
        if target not in self._updated_paths:
            validate_not_input(target, self._inputs)
        self._validate_ownership(target)

    def _validate_ownership(self, path: Path) -> None:
        if path.is_file() and path.stat().st_size and not self._is_replaceable(path):
            raise UserError(
                f"{path} already exists and is not an earlier output of this algorithm, so it will not be replaced. "
                "Choose another OUTPUT_FOLDER, or move that file."
            )


def validate_not_input(output_path: Path, input_paths: Iterable[Path]) -> None:
    """Raise UserError if replacing `output_path` and its sidecars would change an input or one of its sidecars."""
    if replaced_paths := list(filter(os.path.isfile, list_dataset_files(output_path))):
        # os.path, because pathlib raises on an input that is a long URI.
        for input_path in filter(os.path.isfile, input_paths):
            for path in filter(os.path.isfile, list_dataset_files(input_path)):
                if any(map(path.samefile, replaced_paths)):
                    raise UserError(
                        f"The output {output_path} is also an input. Choose another file, so the input is kept."
                    )


def _sweep(parent: Path, prefix: str) -> None:
    for folder in parent.glob(f"{prefix}*"):
        with contextlib.suppress(OSError):  # another user's, or gone meanwhile
            if (folder / FILES).is_dir() and (folder / LOCK).is_file():
                lock = Lock(folder)
                lock.release()
                if lock.is_held and not has_backups(folder):
                    shutil.rmtree(folder)


@contextlib.contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_SPACE_ERRNOS:
            raise
        raise UserError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from error
