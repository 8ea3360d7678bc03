RETURN EXISTS { MATCH (r:Record) WHERE r.source <> $source } AS found
