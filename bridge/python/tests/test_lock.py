"""A layer under redis-py's Lock, checked through the real jar."""

from pathlib import Path

import pytest
import recallcheck
from layers import locked


@pytest.mark.parametrize("fault", ["crash", "drop-reply"])
def test_a_layer_under_a_lock_with_a_lease_passes_races_and_faults(
    tmp_path: Path, fault: str
) -> None:
    summary = recallcheck.check(locked.Chat, seed=1, scenarios=25, faults=[fault], reports=tmp_path)
    assert summary["gated"] > 0
    assert summary["faults"][fault] > 0
