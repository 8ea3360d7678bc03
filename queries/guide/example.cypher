// The name that most people share, and its most prolific bearer.
// The guide puts both between double quotes, so only plain names will do.
MATCH (author:Author) WHERE author.paperCount > 0
WITH author ORDER BY author.paperCount DESC, author.id LIMIT 20000
WITH author WHERE author.name =~ "[\\p{L} .,'-]+"
WITH author.name AS name, collect(author.id) AS authors, sum(author.paperCount) AS papers
RETURN name, authors[0] AS author ORDER BY size(authors) DESC, papers DESC, name LIMIT 1
