RETURN COLLECT { MATCH (s:StaffMember) RETURN properties(s) ORDER BY s.id } AS people
