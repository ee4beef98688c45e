memory: long-term
repeatedId: ignore
