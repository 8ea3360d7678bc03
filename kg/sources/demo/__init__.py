"""A small corpus with its answers. The papers, people, venues and institutions are all invented."""

from pathlib import Path

PAPERS = Path(__file__).with_name("papers.jsonl")
LABELS = Path(__file__).with_name("labels.csv")
SOURCE = "demo"
