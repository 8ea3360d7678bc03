"""A research office's small corpus, with a staff list. ORCIDs settle who is who, so no test rests on the resolver."""

import json

from kg.curation import staff_table
from kg.jobs import importing, resolving, staff
from kg.sources import reading

ROE, POE, DOE, EK = "Ann Roe", "Carl Poe", "Di Doe", "Bo Ek"
ORCIDS = {ROE: "0000-0002-1825-0097", POE: "0000-0001-5109-3700", DOE: "0000-0002-1694-233X", EK: "0000-0002-9079-593X"}
PLACES = {
    ROE: "Nordvik University, Norway",
    POE: "Nordvik University, Norway",
    DOE: "Nordvik University, Norway",
    EK: "Montalba University, Italy",
}
HOSTILE = '=Ice & <script>alert("x")</script> at 100% {depth'
# The id, title, year, type, citation count and authors.
PAPERS = [
    ("p1", "Melt ponds on young sea ice", 2019, "article", 10, [ROE, POE]),
    ("p2", "Brine channels in winter floes", 2020, "review", 3, [POE, EK, DOE, ROE]),
    ("p3", HOSTILE, 2020, "article", 0, [ROE]),
    ("p4", "Correction of the albedo tables", 2021, "erratum", 7, [ROE, POE]),
    ("p5", "Sodium cathodes that last", 2021, "article", None, [DOE, EK]),
    ("p6", "Hail in the lowlands", None, None, None, [EK]),
]
STAFF = f"""Employee ID,Name,ORCID,Department,Papers
E1,{ROE},{ORCIDS[ROE]},Ice,many
E2,{POE},{ORCIDS[POE]},Ice,some
E3,{DOE},{ORCIDS[DOE]},Chemistry,few
E4,Ulla Newcomer,,Chemistry,none
"""


def _line(id, title, year, type, cited_by, names):
    def profile(name):
        return f"{list(ORCIDS).index(name) + 1}{'9' if (id, name) == ('p3', ROE) else '0'}"

    authors = [
        {"name": name, "orcid": ORCIDS[name], "affiliations": [PLACES[name]], "ids": {"scopus": profile(name)}}
        for name in names
    ]
    fields = {"id": id, "doi": f"10.5555/{id}", "title": title, "year": year, "type": type, "cited_by": cited_by}
    return json.dumps(fields | {"venue": "Polar Letters", "authors": authors}) + "\n"


def fill(graph, folder):
    """A second source has the first two papers, one with a larger count and one with a smaller."""
    again = [(*paper[:4], count, paper[5]) for paper, count in zip(PAPERS, (12, 1), strict=False)]
    for source, papers in {"north": PAPERS, "south": again}.items():
        (path := folder / f"{source}.jsonl").write_text("".join(_line(*paper) for paper in papers))
        importing.add(graph, reading.read([path], source=source))
    resolving.run(graph, workers=1)
    (path := folder / "staff.csv").write_text(STAFF)
    staff.set_staff(graph, staff_table.parse(path, ""))
    return graph
