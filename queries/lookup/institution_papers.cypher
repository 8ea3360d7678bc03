UNWIND $ids AS id
MATCH (i:Institution {key: id})
RETURN id, COUNT {
  MATCH (i)<-[:PART_OF*0..]-(part) WHERE $parts OR part = i
  WITH DISTINCT part
  MATCH (part)<-[:AT]-()-[:ON]->(p)
  RETURN DISTINCT p
} AS value
