// All who have the name, as a table
WITH COLLECT { MATCH (a:Author {name: $name}) RETURN a ORDER BY a.paperCount DESC, a.id } AS people
UNWIND people AS author
CALL (author) {
  MATCH (author)<-[:IS]-(:Mention)-[:ON]->(paper:Paper)
  WITH paper ORDER BY coalesce(paper.year, 0) DESC, paper.id
  RETURN min(paper.year) AS first, max(paper.year) AS last, collect(paper.title)[0] AS latest
}
CALL (author) {
  MATCH (author)<-[:IS]-(:Mention)-[:AT]->(place:Institution)
  WITH place, count(*) AS mentions ORDER BY mentions DESC, place.name
  RETURN coalesce(collect(place.name)[0], '') AS institution
}
RETURN author.id AS id, author.name AS name, author.paperCount AS papers, first, last, institution, latest AS `latest paper`
