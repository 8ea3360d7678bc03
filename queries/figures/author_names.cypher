UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN collect([id, a.name]) AS rows
