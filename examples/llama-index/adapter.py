"""Puts LlamaIndex's RedisChatStore under RecallCheck."""

import recallcheck
from llama_index.core.llms import ChatMessage
from llama_index.storage.chat_store.redis import RedisChatStore
from recallcheck import Context, Message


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


if __name__ == "__main__":
    recallcheck.serve(Chats)
