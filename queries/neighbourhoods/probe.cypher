// For each prefix, the names that have a blocking key with it.
UNWIND $prefixes AS prefix
CALL (prefix) {
  MATCH (n:Name) WHERE n.block STARTS WITH prefix RETURN n
  UNION
  MATCH (n:Name) WHERE n.otherBlock STARTS WITH prefix RETURN n
}
WITH prefix, collect(n.text) AS names
RETURN collect([prefix, names]) AS found
