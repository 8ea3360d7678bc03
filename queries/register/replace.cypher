MATCH (b:Byline)
CALL () { MATCH (old:RegisterChunk) DELETE old }
FOREACH (number IN range(0, size($chunks) - 1) | CREATE (:RegisterChunk {number: number, data: $chunks[number]}))
SET b.register = $fingerprint, b.institutionsRevision = -1
