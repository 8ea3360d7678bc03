// The doubtful cases
MATCH (author:Author)<-[decision:IS]-(mention:Mention)
WITH author, decision, mention ORDER BY decision.confidence, mention.id LIMIT 25
MATCH (mention)-[:ON]->(paper:Paper)
RETURN round(decision.confidence, 2) AS confidence, mention.name AS name, author.id AS author,
  paper.id + '#' + mention.position AS mention, paper.title AS title
ORDER BY confidence
