"""Seeded properties of linking dates, on random histories of cells."""

import numpy as np
import pytest

from soilloss.algorithms.core.change_detection.series import _link_branch


@pytest.mark.parametrize("seed", range(5))
def test_every_state_comes_from_an_observation_and_cloud_never_undoes_a_change(seed):
    generator = np.random.default_rng(seed)
    shape = (8, 500)
    probabilities = generator.choice([0.0, 0.4, 0.9, np.nan], shape)
    changed, is_hidden = probabilities > 0.5, np.isnan(probabilities)
    days = np.cumsum(generator.choice([16, 80, 365], shape[0]))
    sources = _link_branch(changed, probabilities, generator.random(shape) < 0.3, np.abs(days - days[:, None]))

    is_borrowed = sources != np.arange(shape[0])[:, None]
    assert not np.take_along_axis(is_hidden, sources, 0)[is_borrowed].any()
    is_changed = np.take_along_axis(changed, sources, 0)
    np.testing.assert_array_equal(is_changed[1:][is_hidden[1:]], is_changed[:-1][is_hidden[1:]])
    assert not is_changed[np.cumsum(changed, axis=0) == 0].any()
