MATCH (graph:Byline)
RETURN graph.format AS format, COUNT { (:Paper) } AS papers, COUNT { (:Mention) } AS mentions,
  COUNT { (:Author) } AS authors, COUNT { (:Correction) } AS corrections
