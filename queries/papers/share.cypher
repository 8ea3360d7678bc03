// The nodes that papers have in common. Each row is a key and a name. A Name has its blocking keys too.
FOREACH (row IN $names | MERGE (n:Name {text: row[0]}) ON CREATE SET n.folded = row[1], n.block = row[2], n.otherBlock = row[3])
FOREACH (row IN $venues |
  MERGE (n:Venue {key: row[0]}) SET n.name = CASE WHEN n.name >= row[1] THEN n.name ELSE row[1] END)
FOREACH (row IN $fields |
  MERGE (n:Field {key: row[0]}) SET n.name = CASE WHEN n.name >= row[1] THEN n.name ELSE row[1] END)
