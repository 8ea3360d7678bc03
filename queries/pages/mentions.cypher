// How many mentions each paper has, in the order of the ids.
UNWIND $ids AS id
OPTIONAL MATCH (p:Paper {id: id})
RETURN collect(COUNT { (p)<-[:ON]-() }) AS counts
