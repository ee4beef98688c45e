"""A process that dies between add_message's RPUSH and EXPIRE leaves a chat that never expires."""

import multiprocessing
import time

from confirming import redis_server, shows
from llama_index.core.llms import ChatMessage
from llama_index.storage.chat_store.redis import RedisChatStore


def start_chats(store: RedisChatStore, worker: int) -> None:
    for chat in range(100_000):
        store.add_message(f"{worker}-{chat}", ChatMessage("m1"))


with redis_server() as url:
    store = RedisChatStore(redis_url=url, ttl=1)
    for worker in range(40):
        process = multiprocessing.get_context("fork").Process(
            target=start_chats, args=(store, worker)
        )
        process.start()
        time.sleep(0.1)
        process.kill()
        process.join()
    time.sleep(2)
    seen = [key for key in store.get_keys() if store.get_messages(key)]
    shows("no chat 2 s after the last write, with ttl=1", f"{len(seen)} chats", bool(seen))
