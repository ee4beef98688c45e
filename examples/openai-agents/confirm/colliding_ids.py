"""A session whose id is another's plus ":messages" takes that session's key."""

import asyncio

from agents import set_tracing_disabled
from agents.extensions.memory import RedisSession
from confirming import redis_server, shows
from redis.exceptions import ResponseError


async def main(url: str) -> None:
    session = RedisSession.from_url("s1", url=url)
    other = RedisSession.from_url("s1:messages", url=url)
    await other.add_items([{"role": "user", "content": "m1"}])
    seen: object
    try:
        seen = await session.get_items()
    except ResponseError as error:
        seen = error
    await session.close()
    await other.close()
    shows("the untouched session s1 reads []", seen, "WRONGTYPE" in str(seen))


set_tracing_disabled(True)
with redis_server() as url:
    asyncio.run(main(url))
