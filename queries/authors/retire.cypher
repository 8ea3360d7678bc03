// Also points ids that were retired earlier at their new successor.
UNWIND $rows AS row
MERGE (old:RetiredAuthor {id: row[0]})
SET old.mentions = row[1]
WITH old, row
CALL (old) {
  MATCH (a:Author {id: old.id})
  OPTIONAL MATCH (a)-[member:MEMBER_OF]->(g)
  WITH a, collect(g.id) AS groups, collect(member.papers) AS papers
  SET old.groups = groups, old.groupPapers = papers
  DETACH DELETE a
}
CALL (old) { MATCH (old)-[became:BECAME]->() DELETE became }
MATCH (successor:Author {id: row[2]})
CREATE (old)-[:BECAME]->(successor)
