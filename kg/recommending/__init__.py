"""Recommending collaborators, papers and mentors, on arrays. docs/recommendations.md has the method.

Only `texts` loads numba, so answering from a stored index starts quickly.
"""
