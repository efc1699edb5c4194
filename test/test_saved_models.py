"""Processing models saved with a released version stay valid."""

from pathlib import Path

import pytest
from qgis.core import QgsProcessingModelAlgorithm

MODEL_PATHS = sorted((Path(__file__).parent / "fixtures" / "models_0.2.0").iterdir())


@pytest.mark.parametrize("model_path", MODEL_PATHS, ids=lambda path: path.stem)
def test_model_saved_with_0_2_0_is_valid(model_path):
    model = QgsProcessingModelAlgorithm()
    assert model.fromFile(str(model_path))
    assert model.validate() == (True, [])
