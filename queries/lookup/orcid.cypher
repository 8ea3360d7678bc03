MATCH (:Mention {orcid: $orcid})-[:IS]->(a)
RETURN DISTINCT a.id AS id
