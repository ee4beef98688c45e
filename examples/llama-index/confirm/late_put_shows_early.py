"""Memory orders by its writer's clock, so a message may appear before one that was read already."""

import asyncio

from confirming import postgres_server, shows
from llama_index.core.llms import ChatMessage
from llama_index.core.memory import Memory
from sqlalchemy.ext.asyncio import create_async_engine


async def texts(memory: Memory) -> list[str | None]:
    return [message.content for message in await memory.aget()]


async def main(url: str) -> None:
    engine = create_async_engine(url.replace(":", "+asyncpg:", 1), pool_size=10)
    memory = Memory.from_defaults("s1", async_engine=engine, tokenizer_fn=str.split)
    for _ in range(1000):
        await memory.areset()
        puts = asyncio.gather(*(memory.aput(ChatMessage(f"m{n}")) for n in range(8)))
        reads = []
        while not puts.done():
            reads.append(await texts(memory))
        last = await texts(memory)
        if moved := [read for read in reads if last[: len(read)] != read]:
            break
    await engine.dispose()
    shows("each read is a start of the last", f"{moved[:1]}, and then {last}", bool(moved))


with postgres_server() as url:
    asyncio.run(main(url))
