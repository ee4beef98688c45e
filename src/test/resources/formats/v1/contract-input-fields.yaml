memory: long-term
input:
  users: {length: 36}
  sessions: {pattern: "[0-9]+"}
  agents: {length: 8}
  recordIds: {pattern: "[0-9a-f]{32}"}
