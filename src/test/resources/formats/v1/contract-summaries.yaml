memory: conversation
keeps: 3
older: summarised
evicts: turns
system: pinned
consistency: {listSessions: eventual}
deadline: 2s
atomic: [append, listSessions, clearAll]
