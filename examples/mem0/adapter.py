"""Mem0 on Chroma, embedded Qdrant and pgvector, with and without the extraction of facts."""

from collections.abc import Iterator

from chromadb.errors import InvalidArgumentError
from mem0 import Memory
from psycopg_pool import ConnectionPool
from recallcheck import Context
from recallcheck.mem0 import Memories


class OnChroma(Memories):
    rejections = (InvalidArgumentError,)

    def open(self, context: Context) -> object:
        place = {"collection_name": context.namespace, "host": context.host, "port": context.port}
        return Memory.from_config(self.config(context, {"provider": "chroma", "config": place}))


class OnQdrant(Memories):
    def open(self, context: Context) -> object:
        place = {"path": context.dir, "embedding_model_dims": context.embedder.dimensions}
        return Memory.from_config(self.config(context, {"provider": "qdrant", "config": place}))


class VerbatimOnPostgres(Memories):
    infer = False

    def open(self, context: Context) -> Iterator[object]:
        with ConnectionPool(context.url, min_size=1, max_size=4) as pool:
            place = {"connection_pool": pool, "embedding_model_dims": context.embedder.dimensions}
            yield Memory.from_config(
                self.config(context, {"provider": "pgvector", "config": place})
            )


class VerbatimOnChroma(OnChroma):
    infer = False


class VerbatimOnQdrant(OnQdrant):
    infer = False
