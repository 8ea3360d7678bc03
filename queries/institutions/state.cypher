// Institutions are up to date with the papers of revision `since`. Below zero, they must all be derived again.
MATCH (b:Byline)
RETURN b.revision AS revision, coalesce(b.institutionsRevision, 0) AS since, b.register AS register,
       EXISTS { (:InstitutionSpelling) } AS anySpellings
