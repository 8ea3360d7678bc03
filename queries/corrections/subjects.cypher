// The paper of each of these mentions and records, and the author of each mention.
CALL () {
  MATCH (m:Mention)-[:ON]->(p) USING INDEX m:Mention(id) WHERE m.id IN $ids
  RETURN m.id AS id, p, head([(m)-[:IS]->(a) | a {.id, .name, hidden: coalesce(a.hideVariants, false)}]) AS author
  UNION ALL
  MATCH (r:Record)-[:OF]->(p) WHERE r.key IN $ids
  RETURN r.key AS id, p, null AS author
}
RETURN id, author, p.id AS paper, coalesce(p.title, p.id) AS title
