MATCH (g:Group {id: $id}) RETURN g {.id, .name, paper_count: g.paperCount} AS value
