WITH COLLECT {
  MATCH (i:Institution) WHERE all(word IN $words WHERE i.words CONTAINS ' ' + word)
  WITH i, [-COUNT { (i)<-[:AT]-() }, i.key] AS key
  RETURN [key, {id: i.key, name: i.name}] ORDER BY key
} AS items
RETURN size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
