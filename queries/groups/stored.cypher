RETURN COLLECT { MATCH (g:Group) RETURN [g.id, COUNT { (g)<-[:MEMBER_OF]-() }] } AS groups
