// Those that write most on the topic come first.
UNWIND $ids AS id
MATCH (t:Topic {id: id})
WITH id, COLLECT {
  MATCH (t)<-[studies:STUDIES]-(g)
  WITH g, [-toInteger(100 * studies.share * g.paperCount), g.id] AS key
  RETURN [key, g {.id, .name, paper_count: g.paperCount}] ORDER BY key
} AS items
RETURN id, size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
