// For each Lucene query the names that it finds, and beside them the few authors whom a curator has named.
RETURN COLLECT {
         UNWIND $searches AS search
         RETURN COLLECT { CALL db.index.fulltext.queryNodes('name_search', search) YIELD node RETURN [node.text, node.folded] }
       } AS names,
       COLLECT { MATCH (a:Author) WHERE a.preferredName IS NOT NULL RETURN [a.id, a.preferredName] } AS preferred
