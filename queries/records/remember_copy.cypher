MATCH (b:Byline) WHERE NOT $digest IN coalesce(b.relabelled, [])
SET b.relabelled = coalesce(b.relabelled, []) + $digest
