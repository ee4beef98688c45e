"""What the long-term layers share: a record as a row of JSON texts, and an exact search of rows.

A store cannot round, merge or drop any part of a value that it takes for one string.
"""

import json
import math
import operator

FEATURES = [
    "string-metadata",
    "integer-metadata",
    "fraction-metadata",
    "boolean-metadata",
    "list-metadata",
    "nested-metadata",
    "filters",
    "min-score",
]
ORDERINGS = {"lt": operator.lt, "lte": operator.le, "gt": operator.gt, "gte": operator.ge}


def whole(embedder, owner, record, readers):
    return {
        "id": json.dumps(record["id"]),
        "readers": json.dumps([owner, *readers]),
        **changes(embedder, record["text"], record["metadata"]),
    }


def changes(embedder, text, metadata):
    """The fields for whichever parts are given."""
    fields = {}
    if text is not None:
        fields["text"] = json.dumps(text)
        fields["vector"] = json.dumps(embedder.embed(text))
    if metadata is not None:
        fields["metadata"] = json.dumps(metadata)
    return fields


def to_record(row):
    return {part: json.loads(row[part]) for part in ("id", "text", "metadata")}


def readable_by(user, rows):
    return [row for row in rows if user in json.loads(row["readers"])]


def best(rows, target, k, conditions, min_score):
    if k < 1:
        raise ValueError(f"k must be at least 1, not {k}")
    hits = []
    for row in rows:
        hit = to_record(row) | {"score": cosine(json.loads(row["vector"]), target)}
        close_enough = min_score is None or hit["score"] >= min_score
        if close_enough and all(meets(hit["metadata"], each) for each in conditions):
            hits.append(hit)
    return sorted(hits, key=operator.itemgetter("score"), reverse=True)[:k]


def cosine(left, right):
    return sum(map(operator.mul, left, right)) / (math.hypot(*left) * math.hypot(*right))


def meets(metadata, condition):
    held, wanted = metadata.get(condition["key"]), condition["value"]
    comparison = condition["comparison"]
    if comparison in ORDERINGS:
        return is_number(held) and is_number(wanted) and ORDERINGS[comparison](held, wanted)
    # To Python, True equals 1.
    equal = held == wanted and is_number(held) == is_number(wanted)
    return equal == (comparison == "eq")


def is_number(value):
    return type(value) in (int, float)
