"""Two set_messages calls at once leave the messages of both."""

from concurrent.futures import ThreadPoolExecutor

from confirming import redis_server, shows
from llama_index.core.llms import ChatMessage
from llama_index.storage.chat_store.redis import RedisChatStore

with redis_server() as url, ThreadPoolExecutor(2) as threads:
    store = RedisChatStore(redis_url=url)
    for _ in range(5000):
        list(threads.map(store.set_messages, ["s1", "s1"], [[ChatMessage(text)] for text in "ab"]))
        seen = [message.content for message in store.get_messages("s1")]
        if len(seen) > 1:
            break
    shows("['a'] or ['b']", seen, len(seen) > 1)
