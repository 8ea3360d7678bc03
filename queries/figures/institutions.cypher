UNWIND $ids AS key
MATCH (i:Institution {key: key})
RETURN collect([key, i.name, i.country, i.ror]) AS rows
