"""Authors that last: their ids, corrections and reasons.

The graph keeps what the resolver decided about each mention, whatever curators have said since. The authors follow from
those decisions, the staff list and the log of corrections. So a correction or an undo needs no resolver: it works the
same authors out again that a rerun would. Only `job` and `decisions` import the models' heavy libraries.
"""
