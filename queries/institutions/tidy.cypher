// Deletes the institutions that have no mention, of their own or through a part.
MATCH (i:Institution) WHERE NOT EXISTS { (i)<-[:AT]-() }
WITH i WHERE NOT EXISTS { (i)<-[:PART_OF*]-(part) WHERE EXISTS { (part)<-[:AT]-() } }
DETACH DELETE i
