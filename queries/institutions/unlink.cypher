UNWIND $rows AS id
MATCH (:Paper {id: id})<-[:ON]-()-[link:AT]->()
DELETE link
