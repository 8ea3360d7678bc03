// All co-authors, as a table
WITH COLLECT { MATCH (a:Author {id: $author}) RETURN a } AS people
UNWIND people[..1] AS author
MATCH (author)<-[:IS]-(:Mention)-[:ON]->(paper:Paper)<-[:ON]-(:Mention)-[:IS]->(other:Author)
WHERE other <> author
RETURN other.name AS `co-author`, other.id AS id, count(DISTINCT paper) AS papers,
  min(paper.year) AS first, max(paper.year) AS last,
  author.name + ' (' + author.id + ')' + CASE WHEN size(people) > 1 THEN ', first of ' + size(people) + ' matches' ELSE '' END AS with
ORDER BY papers DESC, id
