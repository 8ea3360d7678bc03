MATCH (n:Author) WHERE n.id IS NOT NULL
WITH n.id AS key ORDER BY key
WITH collect(key) AS keys
RETURN size(keys) AS total,
       [start IN range(0, size(keys) - 1, $size) | [keys[start], coalesce(keys[start + $size - 1], keys[-1])]] AS ranges
