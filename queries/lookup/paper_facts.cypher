UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN id, p {
  .type, .volume, .issue, .pages, cited_by: p.citedBy, cited_by_source: p.citedBySource,
  records: COLLECT { MATCH (p)<-[:OF]-(r) RETURN r {.key, .source, .id, .doi} ORDER BY r.key },
  hides_names: EXISTS { (p)<-[:ON]-(m) WHERE m.publishedName IS NOT NULL }
} AS value
