// What finds the neighbourhood of some mentions: their papers and names, and the names that share their identifiers.
MATCH (p)<-[:ON]-(m:Mention)-[:NAMED]->(n) USING INDEX m:Mention(id) WHERE m.id IN $ids
WITH collect(DISTINCT p.id) AS papers, collect(DISTINCT n.text) AS names, avg(p.year) AS year,
     collect(DISTINCT m.orcid) AS orcids, collect(DISTINCT m.email) AS emails
CALL (orcids, emails) {
  CALL (orcids, emails) {
    UNWIND orcids AS orcid MATCH (m:Mention {orcid: orcid}) RETURN m, orcid AS identifier
    UNION
    UNWIND emails AS email MATCH (m:Mention {email: email}) RETURN m, email AS identifier
  }
  MATCH (p)<-[:ON]-(m)-[:NAMED]->(n)
  WITH identifier, n, min(p.id) AS paper
  RETURN collect(DISTINCT n.text) AS identified_names, collect(DISTINCT paper) AS identified_papers
}
RETURN papers + identified_papers AS papers, names, identified_names, year
