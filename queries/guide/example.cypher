// A name with many bearers and papers, its most prolific bearer, and another author: a namesake if there is one.
// Corrections are numbered from 1, so their count is the latest one's number.
MATCH (author:Author) WHERE author.paperCount > 0
WITH author ORDER BY author.paperCount DESC, author.id LIMIT 20000
WITH author.name AS name, collect(author.id) AS authors, sum(author.paperCount) AS papers
WITH name, authors ORDER BY (size(authors) - 1) * papers DESC, papers DESC, name LIMIT 2
WITH collect(name)[0] AS name, reduce(ids = [], bearers IN collect(authors) | ids + bearers) AS ids
RETURN coalesce(name, 'Wei Wang') AS name, coalesce(ids[0], '') AS author, coalesce(ids[1], '') AS other,
  COUNT { (:Correction) } AS corrections
