UNWIND $ids AS id
MATCH (i:Institution {key: id})
RETURN id, {
  country: i.country,
  ror: i.ror,
  parents: COLLECT { MATCH (i)-[:PART_OF]->(other) RETURN {id: other.key, name: other.name} ORDER BY other.key }
} AS value
