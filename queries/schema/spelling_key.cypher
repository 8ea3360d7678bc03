CREATE CONSTRAINT byline_spelling_key IF NOT EXISTS FOR (n:InstitutionSpelling) REQUIRE n.key IS UNIQUE
