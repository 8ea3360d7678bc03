// A row is id, name, papers, [[topic, share]] and [[author, papers]].
UNWIND $rows AS row
CREATE (g:Group {id: row[0], name: row[1], paperCount: row[2]})
WITH g, row
CALL (g, row) {
  UNWIND row[3] AS topic
  MATCH (t:Topic {id: topic[0]})
  CREATE (g)-[:STUDIES {share: topic[1]}]->(t)
}
CALL (g, row) {
  UNWIND row[4] AS member
  MATCH (a:Author {id: member[0]})
  CREATE (a)-[:MEMBER_OF {papers: member[1]}]->(g)
}
