MATCH (b:Byline)
SET b.institutionsRevision = $revision
