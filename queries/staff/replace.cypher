CALL () { MATCH (s:StaffMember) DETACH DELETE s }
UNWIND $members AS member
CREATE (s:StaffMember) SET s = member
