MATCH (s:StaffMember)
RETURN properties(s) AS member ORDER BY s.id
