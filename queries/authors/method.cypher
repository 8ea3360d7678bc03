MATCH (graph:Byline)
RETURN graph.method AS method
