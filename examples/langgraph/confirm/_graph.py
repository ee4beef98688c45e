"""A graph of one step, which adds a note to its state."""

import operator
from typing import Annotated, Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph

THREAD: RunnableConfig = {"configurable": {"thread_id": "t1"}}


class State(TypedDict):
    notes: Annotated[list[str], operator.add]


def graph(saver: BaseCheckpointSaver[Any]) -> Any:
    builder = StateGraph(State).add_node("note", lambda state: {"notes": ["a"]})
    return builder.add_edge(START, "note").compile(checkpointer=saver)
