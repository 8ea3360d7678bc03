RETURN EXISTS { MATCH (r:Record) WHERE $file IN r.files } AS imported
