MATCH (a:Author) WHERE a.doubt >= $least
WITH a.id AS id, a.doubt AS doubt ORDER BY doubt DESC, id SKIP $skip LIMIT $size
RETURN collect(id) AS ids
