// An author's co-authors (at most 40, by 1 paper each)
WITH COLLECT { MATCH (a:Author {id: $author}) RETURN a } AS people
UNWIND people[..1] AS author
MATCH path = (author)<-[:IS]-(:Mention)-[:ON]->(paper:Paper)<-[:ON]-(:Mention)-[:IS]->(other:Author)
WHERE other <> author
WITH other, paper, path ORDER BY coalesce(paper.year, 0) DESC, paper.id
WITH other, count(DISTINCT paper) AS papers, collect(path)[0] AS shared
RETURN shared ORDER BY papers DESC, other.id LIMIT 40
