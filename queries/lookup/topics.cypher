WITH COLLECT {
  MATCH (t:Topic) WHERE all(word IN $words WHERE any(own IN t.words WHERE own STARTS WITH word))
  WITH t, [-COUNT { (t)<-[:STUDIES]-() }, t.id] AS key
  RETURN [key, t {.id, .name, .words}] ORDER BY key
} AS items
RETURN size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
