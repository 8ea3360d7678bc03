MATCH (b:Byline)
RETURN coalesce(b.relabelled, []) AS digests
