import random

import numpy as np
import pytest

from kg.core.errors import BylineError
from kg.text.institutions import Organisation, Paper, find, fingerprint, identify, pack, unpack, with_given
from kg.text.institutions.indexing import build_index, cached_index
from kg.text.institutions.linking import rank
from kg.text.institutions.register import Location

BOSTON, SHENYANG = Location("Boston", "US", 42.36, -71.06), Location("Shenyang", "CN", 41.79, 123.43)
BERKELEY, DAVIS = Location("Berkeley", "US", 37.87, -122.27), Location("Davis", "US", 38.54, -121.74)
MUNICH, SEOUL = Location("Munich", "DE", 48.14, 11.58), Location("Seoul", "KR", 37.57, 126.98)


def ror(number):
    return f"https://ror.org/0{number:08}"


def record(number, name, location, kind="education", **more):
    return Organisation(ror(number), name, locations=(location,), types=(kind, "funder"), **more)


REGISTER = [
    record(1, "Northmoor University", BOSTON),
    record(2, "Northmoor University", SHENYANG, labels=("北沼大学",)),
    record(3, "University of California, Berkeley", BERKELEY),
    record(4, "University of California, Davis", DAVIS),
    record(5, "Eastmere-Universität München", MUNICH, labels=("Eastmere University of Munich",)),
    record(6, "Korvan Advanced Institute of Science and Technology", SEOUL, acronyms=("KAIST",)),
    record(7, "Quenneby Children's Hospital", BOSTON, "healthcare", parents=(ror(1), ror(99))),
    record(8, "Quillsoft (Germany)", MUNICH, "company", aliases=("Featherware",)),
    record(9, "Orlavik University", SEOUL, status="withdrawn", successors=(ror(6),)),
    record(10, "Vassim University", MUNICH, status="inactive", successors=(ror(5),)),
    record(11, "Brandis University", SEOUL, status="withdrawn", successors=(ror(11),)),
    Organisation(ror(13), "Dornish Survey"),
]
LINKS = {
    "Northmoor Univ, Dept Phys, Boston, MA 02115 USA": [1],
    "Dept. of Physics, Northmoor University, Cambridge, Massachusetts": [1],
    "School of Metallurgy Northmoor University Shenyang China": [2],
    "北沼大学": [2],
    "Department of Physics, University of California, Davis, CA 95616": [4],
    "Univ Calif Berkeley, Berkeley, CA 94720 USA": [3],
    "Institut für Optik, Eastmere-Universitaet Muenchen": [5],
    "Eastmere University of Munich, Germany": [5],
    "School of Computing, KAIST, Seoul, Korea": [6],
    "Korv. Adv. Inst. of Sci. & Technol., Seoul": [6],
    "Quenneby Children's Hospital, Northmoor University, Boston, MA": [1, 7],
    "Quennebi Childrens Hosp, Boston, MA USA; Quillsoft GmbH, Munich, Germany": [7, 8],
    "Featherware, Munich, Germany": [8],
    "Orlavik University, Seoul, Korea": [6],
    "Vassim University, Munich, Germany": [10],
    "Brandis University, Seoul, Korea": [],
    "Tarsholm University, Boston, MA, USA": [],
    "Department of Physics, Munich, Germany": [],
    "": [],
}


@pytest.fixture(scope="module")
def index():
    return build_index(REGISTER)


@pytest.mark.parametrize("text", LINKS)
def test_links(index, text):
    assert sorted(one.ror for one in find([text], index)[text] if one.ror) == [ror(number) for number in LINKS[text]]


def test_a_corpus_gets_the_registers_names_and_keeps_what_it_lacks(index):
    texts = ["Northmoor Univ, Boston, MA USA", "Tarsholm University, Quenneby Children's Hospital, Boston, MA"]
    found = identify(
        [Paper([(texts, [])]), Paper([(["Tarsholm Univ"], []), (["Old Dornish Council"], [ror(13)])])], index
    )
    assert found[texts[0]] == (("000000001", "Northmoor University", "US", ror(1)),)
    assert [one.name for one in found[texts[1]]] == ["Quenneby Children's Hospital", "Tarsholm University"]
    assert found["Tarsholm Univ"] == found[texts[1]][1:]
    assert found["Old Dornish Council"][0].name == "Dornish Survey"


def test_ids_that_no_affiliation_names(index):
    [found] = identify([Paper([(["Tarsholm University"], [])])]).values()
    assert [one.name for one in with_given(found, [ror(13), ror(99)], index)] == [
        "Tarsholm University",
        "Dornish Survey",
    ]
    assert with_given(found, [ror(13)]) == found
    assert with_given([], [ror(13)]) == (("000000013", "", "", ror(13)),)


def test_ancestors_end_at_a_cycle_and_at_a_missing_record():
    index = build_index(record(n, "Pellworth League", BOSTON, parents=(ror(n % 3 + 1), ror(99))) for n in (1, 2, 3))
    assert [one.id for one in index.ancestors(ror(2))] == [ror(3), ror(1)]


def test_a_result_does_not_depend_on_the_other_affiliations(index):
    chance = random.Random(0)
    words = [word for text in LINKS for word in text.split()]
    texts = [*LINKS, *(" ".join(chance.sample(words, chance.randint(1, 12))) for _ in range(2500))]
    assert rank(texts[::-1], index)[::-1] == rank(texts, index)
    assert len(find(texts, index)) == len(set(texts))


def test_chunks_hold_the_whole_register_in_any_order():
    many = [record(number, f"College {number}", BOSTON) for number in range(100, 4600)] + REGISTER
    chunks = pack(many)
    assert len(chunks) == 3 and unpack(chunks) == sorted(many, key=lambda one: one.id)
    assert fingerprint(pack(many[::-1])) == fingerprint(chunks) != fingerprint(pack(many[1:]))
    with pytest.raises(BylineError, match="damaged"):
        unpack([chunks[0][:-9]])


def test_the_cache_is_plain_arrays_and_loses_nothing(index, tmp_path):
    chunks, calls = pack(REGISTER), []

    def opened(name="one"):
        return cached_index(tmp_path, name, lambda: calls.append(name) or chunks)

    opened()
    assert rank(list(LINKS), opened()) == rank(list(LINKS), index) and list(opened().values()) == REGISTER
    [file] = tmp_path.iterdir()
    with np.load(file, allow_pickle=False) as arrays:
        assert all(arrays[name].dtype.kind in "iuf" for name in arrays)
    file.write_bytes(file.read_bytes()[:1000])
    assert len(opened()) == len(opened("other")) == len(REGISTER)
    assert calls == ["one", "one", "other"] and len(list(tmp_path.iterdir())) == 1
