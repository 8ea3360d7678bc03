MATCH (b:Byline) WHERE b.revision > coalesce(b.linkedRevision, 0)
SET b.linkedRevision = b.revision
