UNWIND $ids AS id
MATCH (i:Institution {key: id})
WITH id, COLLECT {
  MATCH (i)<-[:PART_OF]-(part)
  WITH part, [-COUNT { (part)<-[:AT]-() }, part.key] AS key
  RETURN [key, {id: part.key, name: part.name}] ORDER BY key
} AS items
RETURN id, size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
