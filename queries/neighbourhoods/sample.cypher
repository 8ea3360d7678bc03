// Some papers of each author who bears one of the names: those with several of the names, then the nearest in time.
MATCH (n:Name)<-[:NAMED]-(m)-[:IS]->(a), (m)-[:ON]->(p) WHERE n.text IN $names
WITH p, collect(a) AS authors
UNWIND authors AS a
WITH a, p.id AS paper ORDER BY size(authors) DESC, abs(p.year - $year), p.sortKey
WITH a, collect(paper)[..$most] AS papers
UNWIND papers AS paper
RETURN collect(DISTINCT paper) AS ids
