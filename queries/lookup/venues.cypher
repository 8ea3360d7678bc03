WITH COLLECT {
  MATCH (v:Venue) WHERE all(word IN $words WHERE ' ' + v.key CONTAINS ' ' + word)
  WITH v, [-COUNT { (v)<-[:PUBLISHED_IN]-() }, v.key] AS key
  RETURN [key, {id: v.key, name: v.name}] ORDER BY key
} AS items
RETURN size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
