"""The two ways a run ends early."""

from __future__ import annotations

import errno
from collections.abc import Iterable

CHECK_DISK = "The disk may be full. Check that it has free space."
NO_SPACE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UserError(Exception):
    """A mistake the user can put right. The message names the input, the value and the fix."""


class Cancelled(Exception):
    """The user stopped the run."""


def listing(items: Iterable[object], most: int = 12) -> str:
    """Items for a message, cut short when there are many."""
    texts = [str(item) for item in items]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest
