// The papers whose titles hold all the words, which are in lower case and without accents. Titles have no index,
// since every import would pay for it.
WITH COLLECT {
  MATCH (p:Paper) WHERE p.title IS NOT NULL
  WITH p, toLower(CASE WHEN p.title IS NFKD NORMALIZED THEN p.title ELSE
    reduce(text = '', sign IN split(normalize(p.title, NFKD), '') |
      CASE WHEN '\u0300' <= sign <= '\u036f' THEN text ELSE text + sign END)
  END) AS title
  WHERE all(word IN $words WHERE title CONTAINS word)
  RETURN p.id ORDER BY title CONTAINS $phrase DESC, coalesce(p.citedBy, 0) DESC, coalesce(p.year, 0) DESC, p.id
} AS ids
RETURN size(ids) AS total, ids[..$limit] AS ids
