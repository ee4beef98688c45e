memory: long-term
input:
  ids: {pattern: "[a-z0-9-]+", length: 64}
  texts: {length: 4000}
  reservedKeys: [created_at, id]
