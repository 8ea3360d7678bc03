MATCH (graph:Byline) RETURN graph.revision > graph.resolvedRevision AS pending
