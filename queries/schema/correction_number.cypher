CREATE CONSTRAINT byline_correction_number IF NOT EXISTS FOR (n:Correction) REQUIRE n.number IS UNIQUE
