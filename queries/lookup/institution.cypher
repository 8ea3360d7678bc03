MATCH (i:Institution {key: $id}) RETURN {id: i.key, name: i.name} AS value
