MATCH (v:Venue {key: $id}) RETURN {id: v.key, name: v.name} AS value
