memory: long-term
repeatedId: replace
metadataUpdate: replace
