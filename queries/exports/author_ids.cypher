MATCH (a:Author) WHERE a.id IS NOT NULL AND EXISTS { (a)<-[:IS]-() }
RETURN collect(a.id) AS ids
