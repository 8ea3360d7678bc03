UNWIND $ids AS id
MATCH (g:Group {id: id})
WITH id, COLLECT {
  MATCH (g)<-[member:MEMBER_OF]-(a) WHERE a.paperCount > 0
  WITH a, member, [-member.papers, a.id] AS key
  RETURN [key, [a {.id, .name, paper_count: a.paperCount}, member.papers]] ORDER BY key
} AS items
RETURN id, size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
