UNWIND $rows AS row
MATCH (a:Author {id: row[0]})
SET a.doubt = row[3], a.name = row[1], a.preferredName = CASE WHEN a.preferredName IS NOT NULL THEN row[1] END,
    a.hideVariants = CASE WHEN row[2] THEN true END
