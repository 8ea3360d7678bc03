// One institution may have too many links for a transaction.
MATCH (n:Institution|InstitutionSpelling)
OPTIONAL MATCH (n)-[link]-()
WITH n, link LIMIT $size
DELETE link
WITH DISTINCT n
CALL (n) { WITH n WHERE NOT EXISTS { (n)--() } DELETE n }
RETURN count(*) AS count
