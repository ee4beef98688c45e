"""Ready-made adapters for LangGraph's savers and stores."""

from recallcheck._ready import importing

with importing("langgraph-checkpoint", "4.4.2"):
    from recallcheck.langgraph._checkpoints import Checkpoints
    from recallcheck.langgraph._store import Store

__all__ = ["Checkpoints", "Store"]
