MATCH (a:Author) WHERE a.stale = true AND NOT EXISTS { (a)<-[:IS]-() }
RETURN collect(a.id) AS ids
