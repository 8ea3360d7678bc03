MATCH (i:Institution) WHERE EXISTS { (i)<-[:AT]-() }
RETURN count(i) AS institutions, count(i.ror) AS linked
