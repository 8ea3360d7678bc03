CREATE CONSTRAINT byline_institution_key IF NOT EXISTS FOR (n:Institution) REQUIRE n.key IS UNIQUE
