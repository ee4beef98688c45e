"""Puts a Python memory layer under RecallCheck."""

from recallcheck._check import check, replay
from recallcheck._context import Address, Context
from recallcheck._jar import SetupError
from recallcheck._models import Chat, Embedder
from recallcheck._server import serve
from recallcheck._values import Condition, Conflict, Message, Metadata, Record, Rejected, ToolCall

__all__ = [
    "Address",
    "Chat",
    "Condition",
    "Conflict",
    "Context",
    "Embedder",
    "Message",
    "Metadata",
    "Record",
    "Rejected",
    "SetupError",
    "ToolCall",
    "check",
    "replay",
    "serve",
]
