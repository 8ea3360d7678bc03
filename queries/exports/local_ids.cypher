RETURN EXISTS { MATCH (a:Author) WHERE a.localId IS NOT NULL } AS found
