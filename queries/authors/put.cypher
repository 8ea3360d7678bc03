UNWIND $rows AS row
MERGE (a:Author {id: row[0]})
SET a.name = row[1], a.paperCount = row[2], a.doubt = row[3], a.localId = row[4], a.preferredName = row[5],
    a.hideVariants = row[6], a.stale = row[7], a.lost = CASE WHEN row[7] THEN a.lost END
WITH a
// An id that comes back takes its place again in those of its groups that still exist.
MATCH (old:RetiredAuthor {id: a.id})
WITH a, old, old.groups AS groups, old.groupPapers AS papers
DETACH DELETE old
WITH a, groups, papers
UNWIND range(0, size(groups) - 1) AS at
MATCH (g:Group {id: groups[at]})
CREATE (a)-[:MEMBER_OF {papers: papers[at]}]->(g)
