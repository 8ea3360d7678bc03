"""Authors that last: their ids, and the plan of changes to them. Nothing here reads or writes the database.

The graph keeps what the resolver decided about each mention, whatever curators have said since. The authors follow from
those decisions, the staff list and the log of corrections. So a correction or an undo needs no resolver: it works the
same authors out again that a rerun would. Only `decisions` and `selection` import numpy.
"""
