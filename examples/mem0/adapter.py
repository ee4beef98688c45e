"""Mem0 on Chroma and on embedded Qdrant, with and without the extraction of facts."""

from chromadb.errors import InvalidArgumentError
from mem0 import Memory
from recallcheck import Context
from recallcheck.mem0 import Memories


class OnChroma(Memories):
    rejections = (InvalidArgumentError,)

    def open(self, context: Context) -> Memory:
        place = {"collection_name": context.namespace, "host": context.host, "port": context.port}
        return Memory.from_config(self.config(context, {"provider": "chroma", "config": place}))


class OnQdrant(Memories):
    def open(self, context: Context) -> Memory:
        place = {"path": context.dir, "embedding_model_dims": context.embedder.dimensions}
        return Memory.from_config(self.config(context, {"provider": "qdrant", "config": place}))


class VerbatimOnChroma(OnChroma):
    infer = False


class VerbatimOnQdrant(OnQdrant):
    infer = False
