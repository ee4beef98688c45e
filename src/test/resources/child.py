"""A layer that speaks the bridge protocol by hand. Its arguments choose its store and its fault."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from pathlib import Path

STORE, FAULT = sys.argv[1], (sys.argv[2:] or [""])[0]
OUTPUT = threading.Lock()
FILES = threading.Lock()
opened = {}
calls = 0


def redis(*words):
    parts = [str(word).encode() for word in words]
    with socket.create_connection((opened["host"], opened["port"])) as connection:
        frame = b"".join(b"$%d\r\n%s\r\n" % (len(part), part) for part in parts)
        connection.sendall(b"*%d\r\n%s" % (len(parts), frame))
        return reply(connection.makefile("rb"))


def reply(stream):
    line = stream.readline()
    if line[:1] in (b"", b"-"):
        raise OSError(line.decode() or "the connection closed")
    if line[:1] == b"*":
        return [reply(stream) for _ in range(int(line[1:]))]
    if line[:1] == b"$" and line[1:2] != b"-":
        return stream.read(int(line[1:]) + 2)[:-2]
    return None


def on_redis(call, key):
    if FAULT == "race":
        held = json.loads(redis("GET", key) or "[]") if call["op"] != "clear" else []
        if call["op"] != "history":
            redis("SET", key, json.dumps(held + call.get("messages", [])))
        return held
    if call["op"] == "append":
        return redis("RPUSH", key, *map(json.dumps, call["messages"]))
    if call["op"] == "clear":
        return redis("DEL", key)
    return [json.loads(item) for item in redis("LRANGE", key, 0, -1)]


def in_file(call, key):
    path = Path(sys.argv[3] if FAULT == "one-folder" else opened["dir"]) / "all.json"
    with FILES:
        held = json.loads(path.read_text()) if path.exists() else {}
    if FAULT == "race":
        time.sleep(0.002)
    with FILES:
        if FAULT != "race" and path.exists():
            held = json.loads(path.read_text())
        messages = held.get(key, []) if call["op"] != "clear" else []
        if FAULT == "clock":
            last = held.get("at" + key, 0)
            messages = messages if call["now"] - last < 3_600_000 else []
            held["at" + key] = last if call["op"] == "history" else call["now"]
        if call["op"] != "history":
            path.write_text(json.dumps({**held, key: messages + call.get("messages", [])}))
        return messages


def embed(text):
    body = json.dumps({"model": opened["embedder"]["model"], "input": text}).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(opened["embedder"]["url"] + "/embeddings", body) as response:
        return json.load(response)["data"][0]["embedding"]


def on_vectors(call, _):
    key = json.dumps(call["user"])
    if FAULT == "greedy" and call.get("metadata"):
        embed("a" * 34_000_000)
    if call["op"] == "put":
        record = {name: call[name] for name in ("id", "text", "metadata")}
        return redis("HSET", key, json.dumps(call["id"]), json.dumps([embed(call["text"]), record]))
    query = embed(call["query"])
    scored = [
        {**record, "score": sum(a * b for a, b in zip(vector, query, strict=True))}
        for vector, record in map(json.loads, redis("HVALS", key))
    ]
    return sorted(scored, key=lambda record: -record["score"])[: call["k"]]


def misbehave(call):
    """Returns a line to print in place of the answer, if it returns at all."""
    when, _, how = FAULT.partition(":")
    due = {
        "open": call["op"] == "open",
        "history": call["op"] == "history",
        "batch": len(call.get("messages", [])) > 1,
        "once": calls == 40 and not Path(sys.argv[-1]).exists(),
    }
    if not due.get(when):
        return None
    if when == "once":
        Path(sys.argv[-1]).touch()
    print("last words \x1b[2J", file=sys.stderr, flush=True)
    if how == "die":
        os._exit(7)
    if how == "hang":
        grandchild = subprocess.Popen(["sleep", "600"])
        Path(sys.argv[-1]).write_text(f"{os.getpid()} {grandchild.pid}\n")
        time.sleep(600)
    if how == "tell":
        told = f"refused: {sys.argv[-1]} {os.environ['LAYER_API_KEY']}"
        print(told, file=sys.stderr, flush=True)
        return json.dumps({"call": call["call"], "error": {"message": told}})
    if how == "deep":
        return '{"result":' + "[" * 101 + "]" * 101 + "}"
    if how == "many":
        return '{"result":[' + "0," * 4_000_000 + "0]}"
    if how == "latin-1":
        os.write(1, b'{"result":["\xe9"]}\n')
    while how in ("flood", "flood-output"):
        (sys.stderr if how == "flood" else sys.stdout).write("x" * 65536)
    return how.replace("CALL", str(call["call"]))


def result(call):
    if call["op"] != "open":
        store = {"redis": on_redis, "file": in_file, "vectors": on_vectors}[STORE]
        if FAULT == "picky" and not call["user"].isalnum():
            raise ValueError("odd user")
        return store(call, json.dumps([call["user"], call.get("session")]))
    opened.update(call)
    if FAULT == "chatty":
        print("x" * 500_000, file=sys.stderr)
    if FAULT == "int32" and call["call"] >= 2**31:
        os._exit(1)
    ops = ["put", "search"] if STORE == "vectors" else ["append", "history", "clear"]
    features = {"features": ["clock"]} if FAULT == "clock" else {}
    return {"ops": ops, "shared": FAULT == "shared", **features}


def serve(call):
    line = misbehave(call)
    if FAULT == "conflict" and call["op"] == "clear":
        line = json.dumps({"call": call["call"], "error": {"conflict": True}})
    try:
        line = line or json.dumps({"call": call["call"], "result": result(call)})
    except (OSError, ValueError) as error:
        refusal = {"rejected": str(error) == "odd user", "message": repr(error)}
        line = json.dumps({"call": call["call"], "error": refusal})
    with OUTPUT:
        print(line, flush=True)


def as_javascript_would(digits):
    return int(float(digits))


for text in sys.stdin:
    request = json.loads(text, parse_int=as_javascript_would if FAULT == "doubles" else int)
    calls += 1
    if "client" in request:
        threading.Thread(target=serve, args=(request,), daemon=True).start()
    else:
        serve(request)
