// An author's co-authors
MATCH (:Author {id: $author})<-[:IS]-(own:Mention)-[:ON]->(paper:Paper)
WITH own, paper ORDER BY paper.year DESC LIMIT 8
MATCH shared = (:Author)<-[:IS]-(own)-[:ON]->(paper)<-[:ON]-(:Mention)-[:IS]->(:Author)
RETURN shared LIMIT 100
