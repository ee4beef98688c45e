"""set_messages deletes first, so when Redis refuses the new messages the old ones are gone too."""

from contextlib import suppress

from confirming import redis_server, shows
from llama_index.core.llms import ChatMessage
from llama_index.storage.chat_store.redis import RedisChatStore
from redis import Redis
from redis.exceptions import OutOfMemoryError

with redis_server() as url:
    store = RedisChatStore(redis_url=url)
    store.add_message("s1", ChatMessage("old"))
    Redis.from_url(url).config_set("maxmemory", 1)
    with suppress(OutOfMemoryError):
        store.set_messages("s1", [ChatMessage("new")])
    seen = [message.content for message in store.get_messages("s1")]
    shows("['old'] or ['new']", seen, seen == [])
