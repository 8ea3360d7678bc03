MATCH (p:Paper)<-[:ON]-()-[link:AT]->() WHERE p.id IN $rows
DELETE link
