// A relationship that keeps its author is changed in place.
UNWIND $rows AS row
MATCH (m:Mention {id: row[0]}), (a:Author {id: row[1]})
OPTIONAL MATCH (m)-[old:IS]->(former)
WITH m, a, old, coalesce(former = a, false) AS stays,
     {confidence: row[2], join: row[3], rivals: row[4], proposed: row[5], scored: row[6], staff: row[7]} AS values
FOREACH (_ IN CASE WHEN stays THEN [1] ELSE [] END | SET old = values)
FOREACH (_ IN CASE WHEN stays THEN [] ELSE [1] END | CREATE (m)-[new:IS]->(a) SET new = values DELETE old)
