"""delete_last_message is declared to return a ChatMessage, and returns bytes."""

from confirming import redis_server, shows
from llama_index.core.llms import ChatMessage
from llama_index.storage.chat_store.redis import RedisChatStore

with redis_server() as url:
    store = RedisChatStore(redis_url=url)
    message = ChatMessage("m1")
    store.add_message("s1", message)
    seen: object = store.delete_last_message("s1")
    shows(repr(message), repr(seen), isinstance(seen, bytes))
