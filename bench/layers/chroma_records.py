"""Long-term memory in one Chroma collection.

A write is one request. Every read is a plain `get`, since `query` can mix or miss records beside
a write.
"""

import json

import chromadb
import recallcheck
import rows


class Records:
    features = rows.FEATURES

    def __init__(self, context):
        settings = chromadb.Settings(anonymized_telemetry=False)
        self.client = chromadb.HttpClient(context.host, context.port, settings=settings)
        self.collection = self.client.get_or_create_collection(
            context.namespace, embedding_function=None
        )
        self.embedder = context.embedder

    def put(self, user, id, text, metadata):
        self.share(user, id, text, metadata, [])

    def put_all(self, user, records):
        if len({record["id"] for record in records}) < len(records):
            raise recallcheck.Rejected("the records of one batch must have distinct ids")
        if records:
            self.store(user, records, [])

    def share(self, user, id, text, metadata, readers):
        self.store(user, [{"id": id, "text": text, "metadata": metadata}], readers)

    def get(self, user, id):
        found = self.read(ids=[key(user, id)])
        return rows.to_record(found[0]) if found else None

    def list(self, user):
        return [rows.to_record(row) for row in self.readable(user)]

    def search(self, user, query, k, filter, min_score):
        return rows.best(self.readable(user), self.embedder.embed(query), k, filter, min_score)

    def update(self, user, id, text, metadata):
        # Chroma's update merges, and skips a missing id, so no racing write is undone.
        changes = rows.changes(self.embedder, text, metadata)
        if changes:
            embeddings = None if text is None else [json.loads(changes["vector"])]
            self.collection.update([key(user, id)], embeddings, [changes])

    def delete(self, user, id):
        self.collection.delete([key(user, id)])

    def delete_all(self, user):
        self.collection.delete(where={"owner": json.dumps(user)})

    def close(self):
        self.client.close()

    def store(self, user, records, readers):
        labels = {"owner": json.dumps(user)} | {flag(each): True for each in [user, *readers]}
        whole = [rows.whole(self.embedder, user, record, readers) | labels for record in records]
        self.collection.upsert(
            [key(user, record["id"]) for record in records],
            [json.loads(row["vector"]) for row in whole],
            whole,
        )

    def readable(self, user):
        # A former reader's flag survives Chroma's merge, so each row's readers have the last word.
        return rows.readable_by(user, self.read(where={flag(user): True}))

    def read(self, **selection):
        return self.collection.get(**selection, include=["metadatas"])["metadatas"]


def key(user, id):
    return json.dumps([user, id])


def flag(reader):
    return f"reader:{json.dumps(reader)}"


if __name__ == "__main__":
    recallcheck.serve(Records)
