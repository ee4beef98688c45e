memory: checkpoints
latest: greatest
repeatedWrite: first
consistency:
  getCheckpoint: read-your-writes
  getLatest: read-your-writes
  listCheckpoints: eventual
  findCheckpoints: eventual
  listThread: eventual
deadline: 2s
atomic: [deleteThread]
