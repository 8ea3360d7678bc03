MATCH (p:Paper) WHERE p.id > $after
WITH p.id AS id ORDER BY id LIMIT $size
RETURN collect(id) AS ids
