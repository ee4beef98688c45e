memory: conversation
conflicts: true
