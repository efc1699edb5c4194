"""Work as it travels to a cluster's workers, with the checks that it does there just what it would do here."""

from __future__ import annotations

import hashlib
import operator
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib import resources
from types import CellType, FunctionType, MethodType
from typing import Any

import numpy as np

from .notes import Letter, collected

CORE = __name__.rpartition(".")[0]
LIBRARIES = ("numpy", "scipy", "scikit-learn", "GDAL")

_unpacking = threading.Lock()


@dataclass(frozen=True)
class Order:
    work: Callable[[Any], Any]
    items: Sequence[Any]


@dataclass(frozen=True)
class Reply:
    result: Any
    letters: list[Letter]


class Parcel:
    """A serialised `Order`, which each worker unpacks once."""

    def __init__(self, packed: bytes, sender: dict[str, str]) -> None:
        self.packed, self.sender = packed, sender
        self.opened: tuple[Order, Seal] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Parcel, (self.packed, self.sender)


def carry_out(parcel: Parcel, index: int) -> Reply:
    from distributed.protocol import deserialize_bytes

    with _unpacking:
        if parcel.opened is None:
            for name, version in versions().items():
                if version != parcel.sender[name]:
                    raise RuntimeError(f"a worker has {name} {version}, and this computer has {parcel.sender[name]}")
            order = deserialize_bytes(parcel.packed)
            parcel.opened = order, Seal(order)
    order, seal = parcel.opened
    with collected() as letters:
        result = order.work(order.items[index])
    if seal.broken():
        raise RuntimeError("the step changes data that all its blocks share")
    return Reply(result, letters)


@lru_cache(maxsize=1)
def sources() -> dict[str, bytes]:
    """The core's code by path, from the plugin's folder or from a worker's archive."""
    found, folders = {}, [(CORE.replace(".", "/"), resources.files(CORE))]
    for path, folder in folders:
        for entry in folder.iterdir():
            if entry.is_dir():
                folders.append((f"{path}/{entry.name}", entry))
            elif entry.name.endswith(".py"):
                found[f"{path}/{entry.name}"] = entry.read_bytes()
    return dict(sorted(found.items()))


@lru_cache(maxsize=1)
def versions() -> dict[str, str]:
    """Of everything that decides a result."""
    from importlib import metadata

    found = {"toolbox": hashlib.sha256(b"".join(sources().values())).hexdigest()[:12]}
    for name in LIBRARIES:
        found[name] = next((package.version for package in metadata.distributions(name=name)), "none")
    return found


class Seal:
    """A change to what a function has captured would stay on the worker, so it must not pass unnoticed.

    Arrays become read-only. Containers, closures and the core's objects are compared with how they arrived; an
    object may gain attributes, as cached properties do.
    """

    def __init__(self, root: object) -> None:
        self.watched: list[tuple[Any, list[Any]]] = []
        seen, waiting = set(), [root]
        while waiting:
            item = waiting.pop()
            if id(item) in seen:
                continue
            seen.add(id(item))
            if isinstance(item, np.ndarray):
                item.flags.writeable = False
            elif (parts := _parts(item)) is not None:
                self.watched.append((item, parts))
                waiting += parts

    def broken(self) -> bool:
        for item, before in self.watched:
            now = _parts(item) or []
            if not all(map(operator.is_, before, now)) or (len(now) != len(before) and not _is_ours(item)):
                return True
        return False


def _is_ours(item: object) -> bool:
    return type(item).__module__.startswith(CORE) and hasattr(item, "__dict__")


def _parts(item: Any) -> list[Any] | None:
    if isinstance(item, dict):
        return list(item.values())
    if isinstance(item, (list, tuple, set)):
        return list(item)
    if isinstance(item, FunctionType):
        return [item.__closure__, item.__defaults__]
    if isinstance(item, CellType):
        try:
            return [item.cell_contents]
        except ValueError:  # a variable that is not set yet
            return []
    if isinstance(item, MethodType):
        return [item.__self__]
    if isinstance(item, partial):
        return [item.func, item.args, item.keywords]
    return list(vars(item).values()) if _is_ours(item) else None
