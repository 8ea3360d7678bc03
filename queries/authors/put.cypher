UNWIND $rows AS row
CALL (row) { MATCH (old:RetiredAuthor {id: row[0]}) DETACH DELETE old }
MERGE (a:Author {id: row[0]})
SET a.name = row[1], a.paperCount = row[2], a.doubt = row[3], a.localId = row[4], a.preferredName = row[5],
    a.hideVariants = row[6], a.stale = row[7], a.lost = CASE WHEN row[7] THEN a.lost END
