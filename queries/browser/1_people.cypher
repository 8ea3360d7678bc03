// The people of one name (at most 6, with 4 papers each)
WITH COLLECT { MATCH (a:Author {name: $name}) RETURN a ORDER BY a.paperCount DESC, a.id } AS people
UNWIND people[..6] AS author
CALL (author) {
  MATCH wrote = (author)<-[:IS]-(mention:Mention)-[:ON]->(paper:Paper)
  RETURN wrote, mention ORDER BY coalesce(paper.year, 0) DESC, paper.id LIMIT 4
}
OPTIONAL MATCH works = (mention)-[:AT]->(:Institution)
RETURN wrote, works
