UNWIND $ids AS id
MATCH (g:Group {id: id})
DETACH DELETE g
