"""Downloading from services: works from OpenAlex, and the ROR register from Zenodo. Each gives a file to import."""

from kg.sources.fetching.dois import read_dois
from kg.sources.fetching.openalex import Fetched, count_works, fetch_works
from kg.sources.fetching.searches import Search
from kg.sources.fetching.zenodo import fetch_register

__all__ = ["Fetched", "Search", "count_works", "fetch_register", "fetch_works", "read_dois"]
