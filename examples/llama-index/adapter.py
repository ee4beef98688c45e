"""LlamaIndex's RedisChatStore, its Memory on PostgreSQL, and its summarising buffer on Redis."""

from typing import Any

from llama_index.core.llms import ChatMessage, CompletionResponse, CustomLLM, LLMMetadata
from llama_index.core.memory import ChatSummaryMemoryBuffer, Memory
from llama_index.core.storage.chat_store.sql import SQLAlchemyChatStore
from llama_index.storage.chat_store.redis import RedisChatStore
from recallcheck import Chat, Context, Message
from sqlalchemy.ext.asyncio import create_async_engine


class Chats:
    def __init__(self, context: Context) -> None:
        self.store = RedisChatStore(redis_url=context.url, ttl=3600)

    def append(self, user: str, session: str, messages: list[Message]) -> None:
        for message in messages:
            self.store.add_message(key(user, session), to_library(message))

    def history(self, user: str, session: str) -> list[Message]:
        return [from_library(message) for message in self.store.get_messages(key(user, session))]

    def replace(self, user: str, session: str, messages: list[Message]) -> None:
        self.store.set_messages(key(user, session), [to_library(message) for message in messages])

    def pop(self, user: str, session: str) -> Message | None:
        message = self.store.delete_last_message(key(user, session))
        return None if message is None else from_library(message)

    def clear(self, user: str, session: str) -> None:
        self.store.delete_messages(key(user, session))


class Budgeted:
    features = ["roles"]

    def __init__(self, context: Context) -> None:
        self.engine = create_async_engine(context.url.replace(":", "+asyncpg:", 1))
        self.store = SQLAlchemyChatStore(table_name="memory", async_engine=self.engine)

    def __await__(self) -> Any:
        """The first call makes the table, so it comes before any race."""
        yield from self.store.get_keys().__await__()
        return self

    async def append(self, user: str, session: str, messages: list[Message]) -> None:
        await self.memory(user, session).aput_messages([to_library(each) for each in messages])

    async def history(self, user: str, session: str) -> list[Message]:
        return [from_library(each) for each in await self.memory(user, session).aget()]

    async def replace(self, user: str, session: str, messages: list[Message]) -> None:
        await self.memory(user, session).aset([to_library(each) for each in messages])

    async def clear(self, user: str, session: str) -> None:
        await self.memory(user, session).areset()

    async def close(self) -> None:
        await self.engine.dispose()

    def memory(self, user: str, session: str) -> Memory:
        return Memory.from_defaults(
            key(user, session),
            chat_store=self.store,
            token_limit=300,
            token_flush_size=30,
            tokenizer_fn=str.split,
        )


class Model(CustomLLM):
    served: Chat

    @property
    def metadata(self) -> LLMMetadata:
        return LLMMetadata()

    def complete(self, prompt: str, formatted: bool = False, **options: Any) -> CompletionResponse:
        return CompletionResponse(text=self.served.reply(prompt))

    def stream_complete(self, prompt: str, formatted: bool = False, **options: Any) -> Any:
        yield self.complete(prompt)


class Summarised:
    # A conversation that opens with another role is summarised at once.
    features: list[str] = []

    def __init__(self, context: Context) -> None:
        self.store = RedisChatStore(redis_url=context.url)
        self.model = Model(served=context.chat)

    def append(self, user: str, session: str, messages: list[Message]) -> None:
        self.memory(user, session).put_messages([to_library(each) for each in messages])

    def history(self, user: str, session: str) -> list[Message]:
        return [from_library(each) for each in self.memory(user, session).get()]

    def clear(self, user: str, session: str) -> None:
        self.memory(user, session).reset()

    def memory(self, user: str, session: str) -> ChatSummaryMemoryBuffer:
        return ChatSummaryMemoryBuffer.from_defaults(
            llm=self.model,
            chat_store=self.store,
            chat_store_key=key(user, session),
            token_limit=100,
            tokenizer_fn=str.split,
        )


def key(user: str, session: str) -> str:
    """The store takes one key. With the length in front, no two pairs give the same one."""
    return f"{len(user)}:{user}:{session}"


def to_library(message: Message) -> ChatMessage:
    return ChatMessage(
        message["content"], role=message["role"], additional_kwargs=message["metadata"]
    )


def from_library(message: ChatMessage) -> Message:
    return {
        "role": message.role.value,
        "content": message.content or "",
        "metadata": message.additional_kwargs,
    }
