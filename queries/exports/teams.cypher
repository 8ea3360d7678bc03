MATCH (p:Paper)<-[:ON]-()-[:IS]->(a) WHERE $first <= p.id <= $last
WITH p, collect(DISTINCT a.id) AS team
RETURN collect(team) AS teams
