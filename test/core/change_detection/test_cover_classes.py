import numpy as np
import pytest

from soilloss.algorithms.core.change_detection.cover_classes import index_cover_classes
from soilloss.algorithms.core.erosion.presets import preset
from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.raster.band import Band
from soilloss.algorithms.core.raster.grid import Grid
from soilloss.algorithms.core.raster.layer import from_array

# From the legends' own definitions.
EXPECTED_KINDS = {
    "corine": {
        "built": [111, 112, 121, 122, 123, 124],
        "cropland": [211, 212, 213, 221, 222, 223, 231, 241, 242, 243, 244],
        "natural": [311, 312, 313, 321, 322, 323, 324, 331, 332, 333, 334, 335, 411, 412, 421],
        "water": [511, 512, 521, 522, 523],
    },
    "nlcd": {
        "built": [21, 22, 23, 24],
        "cropland": [81, 82],
        "natural": [12, 31, 41, 42, 43, 52, 71, 90, 95],
        "water": [11],
    },
}


@pytest.mark.parametrize("name", EXPECTED_KINDS)
def test_the_classes_of_a_preset_get_their_kinds(name):
    kind_by_code = dict(sorted((code, kind) for kind, codes in EXPECTED_KINDS[name].items() for code in codes))
    band = Band("class", categorical=True, legend={float(code): str(code) for code in kind_by_code})
    grid = Grid("", (0, 1, 0, 0, 0, -1), 1, len(kind_by_code))
    class_map = from_array("map", grid, [band], np.array([*kind_by_code], np.float32))
    classes, _ = index_cover_classes(Job(), class_map, preset(Job(), name))
    assert dict(zip(kind_by_code, classes.kinds)) == kind_by_code
