"""The summarising get writes the chat back, over what happened while the model answered."""

from typing import Any

from confirming import redis_server, shows
from llama_index.core.llms import ChatMessage, CompletionResponse, MockLLM
from llama_index.core.memory import ChatSummaryMemoryBuffer
from llama_index.storage.chat_store.redis import RedisChatStore


class Slow(MockLLM):
    def complete(self, prompt: str, formatted: bool = False, **options: Any) -> CompletionResponse:
        """Stands for another request, which clears the chat and begins anew meanwhile."""
        memory.reset()
        memory.put(ChatMessage("meanwhile"))
        return CompletionResponse(text="summary")


with redis_server() as url:
    memory = ChatSummaryMemoryBuffer.from_defaults(
        llm=Slow(max_tokens=None),
        chat_store=RedisChatStore(redis_url=url),
        chat_store_key="s1",
        token_limit=1,
        tokenizer_fn=str.split,
    )
    memory.put_messages([ChatMessage("old"), ChatMessage("new")])
    memory.get()
    seen = [message.content for message in memory.get_all()]
    shows(["meanwhile"], seen, seen == ["summary", "new"])
