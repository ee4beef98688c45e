from pathlib import Path

import recallcheck
from memory_adapter import MemoryAdapter


def test_memory_holds():
    contract = Path(__file__).parent / "models" / "memory.yaml"
    recallcheck.check(MemoryAdapter, server="redis", contract=contract, first=True)
