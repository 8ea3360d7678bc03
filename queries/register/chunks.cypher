MATCH (chunk:RegisterChunk)
RETURN chunk.data AS data ORDER BY chunk.number
