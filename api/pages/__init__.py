"""The curator's web pages."""
