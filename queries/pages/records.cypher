MATCH (n:Record) WHERE n.key IS NOT NULL
WITH n.key AS key ORDER BY key
WITH collect(key) AS keys
RETURN size(keys) AS total,
       [start IN range(0, size(keys) - 1, $size) | [keys[start], coalesce(keys[start + $size - 1], keys[-1])]] AS ranges
