// The kinds of link, as a table
MATCH (source)-[link]->(target)
RETURN labels(source)[0] AS from, type(link) AS link, labels(target)[0] AS to, count(*) AS count ORDER BY from, link, to
