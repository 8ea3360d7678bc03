// Groups and topics (at most 3, with 25 members each)
WITH COLLECT { MATCH (a:Author {id: $author}) RETURN a } AS people
UNWIND people[..1] AS author
MATCH (author)-[own:MEMBER_OF]->(group:Group)
WITH author, group ORDER BY own.papers DESC, group.id LIMIT 3
CALL (author, group) {
  MATCH path = (person:Author)-[member:MEMBER_OF]->(group)
  RETURN path ORDER BY person = author DESC, member.papers DESC, person.id LIMIT 25
  UNION
  MATCH path = (group)-[:STUDIES]->(:Topic)
  RETURN path
}
RETURN path
