"""Conversation layers with one mistake each: in ids, values, tool calls, windows or sizes."""

import json
import re

import recallcheck
from conversation_base import DocumentChat, ListChat, StreamChat, is_tool_result


class SanitisedIds(ListChat):
    """Turns the characters that a file name cannot have into `_`, so that different ids meet.

    https://github.com/HKUDS/nanobot/issues/4057
    """

    UNSAFE = re.compile(r'[<>:"/\\|?*]')

    def _key(self, user, session):
        return super()._key(self.UNSAFE.sub("_", user), self.UNSAFE.sub("_", session))


class SplitOnEveryLineBreak(DocumentChat):
    """Reads JSON Lines with `splitlines`, which also splits at U+0085, U+2028 and U+2029.

    https://github.com/huggingface/tau/pull/354
    """

    def _encode(self, messages):
        lines = "".join(json.dumps(message, ensure_ascii=False) + "\n" for message in messages)
        return lines.encode(errors="surrogatepass")

    def _decode(self, stored):
        lines = (stored or b"").decode(errors="surrogatepass").splitlines()
        return [json.loads(line) for line in lines]


class PopThroughCjson(DocumentChat):
    """Pops in a script that decodes and encodes the conversation with cjson.

    That rounds numbers to 14 digits, and turns empty lists into objects.
    https://github.com/sidekiq/sidekiq/issues/2478
    https://github.com/redis/redis/issues/856
    """

    POP = """
        local messages = cjson.decode(redis.call('GET', KEYS[1]) or '[]')
        local popped = table.remove(messages)
        if not popped then return false end
        redis.call('SET', KEYS[1], #messages > 0 and cjson.encode(messages) or '[]')
        return cjson.encode(popped)
    """

    def pop(self, user, session):
        popped = self.redis.eval(self.POP, 1, self._key(user, session))
        return None if popped is None else json.loads(popped)

    def _encode(self, messages):
        try:
            return json.dumps(messages, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            raise recallcheck.Rejected("a text is not valid Unicode") from error


class OneOrphanDropped(DocumentChat):
    """Drops only the first result of an evicted tool call, so those of parallel calls stay.

    https://github.com/n8n-io/n8n/pull/26046
    """

    window = 6

    def _keep(self, messages):
        if len(messages) <= self.window:
            return messages
        kept = messages[-self.window :]
        return kept[1:] if is_tool_result(kept[0]) else kept


class ToolIdSeenOnce(DocumentChat):
    """Drops a tool result whose id was answered before, even if a later call uses the id again.

    https://github.com/NousResearch/hermes-agent/issues/70724
    """

    def _keep(self, messages):
        answered = set()
        kept = []
        for message in messages:
            if is_tool_result(message):
                if message["toolCallId"] in answered:
                    continue
                answered.add(message["toolCallId"])
            kept.append(message)
        return kept


class ClearOfOnePage(StreamChat):
    """Clears by looking up the entries and deleting them, but looks up only the first ten.

    https://github.com/spring-projects/spring-ai/pull/6783
    """

    PAGE = 10

    CLEAR = """
        for _, entry in ipairs(redis.call('XRANGE', KEYS[1], '-', '+', 'COUNT', ARGV[1])) do
            redis.call('XDEL', KEYS[1], entry[1])
        end
    """

    async def clear(self, user, session):
        await self.redis.eval(self.CLEAR, 1, self._key(user, session), self.PAGE)
