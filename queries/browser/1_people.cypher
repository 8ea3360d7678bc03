// The people of one name
MATCH (author:Author {name: $name})
CALL (author) {
  MATCH wrote = (author)<-[:IS]-(mention:Mention)-[:ON]->(paper:Paper)
  RETURN wrote, mention ORDER BY paper.year DESC LIMIT 4
}
OPTIONAL MATCH works = (mention)-[:AT]->(:Institution)
RETURN wrote, works LIMIT 100
