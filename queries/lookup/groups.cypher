WITH COLLECT {
  MATCH (g:Group)
  WHERE all(word IN $words WHERE ' ' + g.name CONTAINS ' ' + word OR EXISTS {
    (g)-[studies:STUDIES]->(t) WHERE studies.share >= 0.25 AND ' ' + t.name CONTAINS ' ' + word
  })
  WITH g, [-g.paperCount, g.id] AS key
  RETURN [key, g {.id, .name, paper_count: g.paperCount}] ORDER BY key
} AS items
RETURN size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
