from pathlib import Path

import numpy as np
import pytest

from support.files import raster, read
from support.running import refusal, run


def write_class_maps(class_count):
    """Two maps with a row for each class, in which the last of 20 columns takes the next class."""
    earlier = np.repeat(np.arange(1, class_count + 1), 20).reshape(-1, 20)
    later = earlier.copy()
    later[:, -1] = np.roll(later[:, -1], -1)
    return raster("earlier.tif", earlier), raster("later.tif", later)


@pytest.mark.parametrize(("class_count", "last_code"), [(300, 300_001), (1000, 10_000_001)])
def test_transitions_takes_up_to_1000_classes(class_count, last_code):
    earlier, later = write_class_maps(class_count)
    results = run("transitions", EARLIER=earlier, LATER=later)
    assert results["CHANGED_SHARE"] == pytest.approx(0.05)
    assert read(results["OUTPUT"])[-1, -1] == last_code


def test_accuracy_takes_300_classes():
    reference, mapped = write_class_maps(300)
    assert run("accuracy", MAP=mapped, REFERENCE=reference, REPORT=Path("r.html"))["OA"] == pytest.approx(0.95)


def test_1001_classes_are_refused():
    earlier, later = write_class_maps(1001)
    assert "1,001 different values" in refusal("transitions", EARLIER=earlier, LATER=later)
