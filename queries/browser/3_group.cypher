// A research group and its topics
MATCH (:Author {id: $author})-[:MEMBER_OF]->(group:Group)
CALL (group) {
  MATCH path = (:Author)-[member:MEMBER_OF]->(group)
  RETURN path ORDER BY member.papers DESC LIMIT 25
  UNION
  MATCH path = (group)-[:STUDIES]->(:Topic)
  RETURN path
}
RETURN path
