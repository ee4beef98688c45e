"""Long-term layers on Chroma, each with one mistake from a public report."""

import contextlib
import hashlib
import json
import re

import chromadb
from chromadb.config import Settings
from longterm_base import SCALARS, Layer, unpack
from recallcheck import Rejected

MOST = 1000
# Wide enough for the search to be exact in a small collection.
INDEX = {"space": "cosine", "ef_search": 400, "ef_construction": 400, "max_neighbors": 100}


def digest(text):
    return hashlib.sha256(json.dumps(text).encode()).hexdigest()[:32]


def parsed(text, fields):
    id, metadata = json.loads(fields["id"]), json.loads(fields["metadata"])
    return {"id": id, "text": json.loads(text), "metadata": metadata}


class ChromaLayer(Layer):
    """A collection for each user, with metadata as one JSON value. It has no mistake itself."""

    def __init__(self, context):
        super().__init__(context)
        self.client = None
        self.collections = {}

    def owner(self, user):
        """The name of the user's collection."""
        return f"memory-{digest([self.context.namespace, user])}"

    def write(self, owner, documents):
        if len(documents) > MOST:
            raise Rejected(f"a batch has at most {MOST} records")
        latest = {digest(document["id"]): document for document in documents}
        with self.collection(owner) as collection:
            collection.upsert(
                ids=[*latest],
                documents=[json.dumps(each["text"]) for each in latest.values()],
                embeddings=[unpack(each["vector"]).tolist() for each in latest.values()],
                metadatas=[
                    {"id": json.dumps(each["id"]), "metadata": json.dumps(each["metadata"])}
                    for each in latest.values()
                ],
            )

    def patch(self, owner, id, fields):
        changes = {}
        if "text" in fields:
            changes["documents"] = [json.dumps(fields["text"])]
            changes["embeddings"] = [unpack(fields["vector"]).tolist()]
        if "metadata" in fields:
            changes["metadatas"] = [{"metadata": json.dumps(fields["metadata"])}]
        with self.collection(owner) as collection:
            collection.update(ids=[digest(id)], **changes)

    def remove(self, owner, id):
        with self.collection(owner) as collection:
            collection.delete(ids=[digest(id)])

    def clear(self, owner):
        with self.collection(owner) as collection:
            if ids := collection.get(include=[])["ids"]:
                collection.delete(ids=ids)

    def load(self, owner, id):
        return next(iter(self.readable(owner, [digest(id)])), None)

    def readable(self, owner, ids=None):
        with self.collection(owner) as collection:
            found = collection.get(ids=ids)
        return [*map(parsed, found["documents"], found["metadatas"])]

    def scored(self, owner, vector, k):
        with self.collection(owner) as collection:
            count = k if k <= MOST else max(1, collection.count())
            found = collection.query(query_embeddings=[vector], n_results=count)
        documents = map(parsed, found["documents"][0], found["metadatas"][0])
        return [*zip(documents, (1 - each for each in found["distances"][0]), strict=True)]

    @contextlib.contextmanager
    def collection(self, name):
        try:
            if self.client is None:
                settings = Settings(anonymized_telemetry=False)
                host, port = self.context.host, self.context.port
                self.client = chromadb.HttpClient(host, port, settings=settings)
            if name not in self.collections:
                self.collections[name] = self.client.get_or_create_collection(
                    name, configuration={"hnsw": INDEX}, embedding_function=None
                )
            yield self.collections[name]
        except ValueError as error:
            # The client raises this for failed requests too, which are no refusal of the input.
            raise RuntimeError(error) from error

    def close(self):
        if self.client is not None:
            self.client.close()


class SanitisedName(ChromaLayer):
    """A collection is named for its user, with `_` for each character that Chroma forbids.

    Users whose ids differ only in such characters have the same records.
    https://github.com/crewAIInc/crewAI/issues/2534
    https://github.com/n8n-io/n8n/pull/28675
    """

    def owner(self, user):
        if len(user) > 400:
            raise Rejected("the user's id is too long for the name of a collection")
        allowed = re.sub(r"[^a-zA-Z0-9_-]", "_", user)
        return f"{digest(self.context.namespace)}-{allowed}-memory"


class FilteredAfterwards(ChromaLayer):
    """A search fetches a fixed surplus of near records, and applies the filter to those.

    It misses matches that lie behind 20 or more nearer records which do not match.
    https://github.com/mem0ai/mem0/issues/7072
    https://github.com/mem0ai/mem0/pull/6354
    """

    features = [*SCALARS, "filters"]

    def scored(self, owner, vector, k):
        return super().scored(owner, vector, max(4 * k, 20))
