"""Recommendations against what authors did later. `python -m benchmarks.recommending --help` lists the parts."""
