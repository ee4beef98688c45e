"""A layer under redis-py's Lock, checked through the real jar."""

from pathlib import Path

import recallcheck
from layers import locked


def test_a_layer_under_a_lock_with_a_lease_passes_races_and_faults(tmp_path: Path) -> None:
    faults = ["crash", "drop-reply"]
    summary = recallcheck.check(locked.Chat, seed=1, scenarios=25, faults=faults, reports=tmp_path)
    assert summary["gated"] > 0
    assert summary["faults"]["crash"] > 0
