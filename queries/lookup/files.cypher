MATCH (r:Record)
UNWIND r.files AS path
RETURN path, count(*) AS records, collect(DISTINCT r.source) AS sources ORDER BY path
