CREATE CONSTRAINT byline_staff_member_id IF NOT EXISTS FOR (n:StaffMember) REQUIRE n.id IS UNIQUE
