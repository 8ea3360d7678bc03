RETURN EXISTS { (:StaffMember) } AS found
