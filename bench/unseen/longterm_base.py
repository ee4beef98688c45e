"""What all the long-term layers share: checks of input, vectors, filters and ranking."""

import base64
import json
import operator
from array import array

from recallcheck import Rejected

SCALARS = ["string-metadata", "integer-metadata", "boolean-metadata"]
ALL_METADATA = [*SCALARS, "fraction-metadata", "list-metadata", "nested-metadata"]

ORDERS = {"lt": operator.lt, "lte": operator.le, "gt": operator.gt, "gte": operator.ge}


def is_number(value):
    return isinstance(value, int | float) and not isinstance(value, bool)


def check_condition(condition):
    value = condition["value"]
    if is_number(value):
        return
    if condition["comparison"] in ORDERS or not isinstance(value, str | bool):
        raise Rejected("only numbers have an order, and only scalars can be compared")


def holds(condition, metadata):
    found, wanted = metadata.get(condition["key"]), condition["value"]
    comparison = condition["comparison"]
    if comparison in ORDERS:
        return is_number(found) and ORDERS[comparison](found, wanted)
    equal = found == wanted and isinstance(found, bool) == isinstance(wanted, bool)
    return equal == (comparison == "eq")


def pack(vector):
    return base64.b64encode(array("f", vector)).decode()


def unpack(packed):
    return array("f", base64.b64decode(packed))


def shown(document):
    return {name: document[name] for name in ("id", "text", "metadata")}


class Layer:
    """The adapter's methods, on top of a store.

    A document is a record with its `vector`. A store has `write`, `patch`, `remove`, `clear`,
    `load` and `readable`, which each take the owner first.
    """

    features = SCALARS
    threshold = None
    list_cap = None

    def __init__(self, context):
        self.context = context

    def put(self, user, id, text, metadata, **scope):
        documents = self.documents([{"id": id, "text": text, "metadata": metadata}])
        self.write(self.owner(user, **scope), documents)
        return documents[0]["id"]

    def put_all(self, user, records, **scope):
        documents = self.documents(records)
        if documents:
            self.write(self.owner(user, **scope), documents)
        return [document["id"] for document in documents]

    def update(self, user, id, text, metadata, **scope):
        fields = {}
        if text is not None:
            fields |= {"text": text, "vector": pack(self.embed(text))}
        if metadata is not None:
            fields["metadata"] = metadata
        if not fields:
            raise Rejected("an update needs a text or metadata")
        self.patch(self.owner(user, **scope), id, fields)

    def delete(self, user, id, **scope):
        self.remove(self.owner(user, **scope), id)

    def delete_all(self, user, **scope):
        self.clear(self.owner(user, **scope))

    def get(self, user, id, **scope):
        document = self.load(self.owner(user, **scope), id)
        return None if document is None else shown(document)

    def list(self, user, **scope):
        documents = self.readable(self.owner(user, **scope))
        return [shown(document) for document in documents[: self.list_cap]]

    def search(self, user, query, k, filter=(), min_score=None, **scope):
        if k < 1:
            raise Rejected("k must be positive")
        conditions = self.conditions(filter)
        floor = self.threshold if min_score is None else min_score
        hits = [
            {**shown(document), "score": score}
            for document, score in self.scored(self.owner(user, **scope), self.embed(query), k)
            if (floor is None or score >= floor)
            and all(holds(condition, document["metadata"]) for condition in conditions)
        ]
        return sorted(hits, key=lambda hit: -hit["score"])[:k]

    def owner(self, user, session=None, agent=None):
        return json.dumps([user, session, agent])

    def new_id(self, given):
        return given

    def embed(self, text):
        if not text.strip():
            raise Rejected("a blank text has no vector")
        return self.context.embedder.embed(text)

    def document(self, record, vector):
        return {
            "id": self.new_id(record.get("id")),
            "text": record["text"],
            "metadata": record.get("metadata") or {},
            "vector": pack(vector),
        }

    def documents(self, records):
        return [self.document(record, self.embed(record["text"])) for record in records]

    def conditions(self, filter):
        for condition in filter:
            check_condition(condition)
        return filter

    def scored(self, owner, vector, k):
        return [(each, self.score(vector, unpack(each["vector"]))) for each in self.readable(owner)]

    def score(self, one, other):
        return sum(map(operator.mul, one, other))
