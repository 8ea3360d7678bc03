MATCH (t:Topic {id: $id}) RETURN t {.id, .name, .words} AS value
