"""A correct layer that stands at a breakpoint of pdb for a while, in its append for alice."""

import copy
import io
import pdb
import sys
import time

sys.path.insert(0, "bridge/python/src")

import recallcheck


class Person(io.StringIO):
    def readline(self, size=-1):
        time.sleep(4)
        return "continue\n"


class Memory:
    def __init__(self, context):
        self.held = {}

    def append(self, user, session, messages):
        if user == "alice":
            pdb.Pdb(stdin=Person(), stdout=sys.stderr, readrc=False).set_trace()
        self.held.setdefault((user, session), []).extend(copy.deepcopy(messages))

    def history(self, user, session):
        return self.held.get((user, session), [])


recallcheck.serve(Memory)
