MATCH (b:Byline)
SET b.revision = coalesce(b.revision, 0) + 1
RETURN b.revision AS revision
