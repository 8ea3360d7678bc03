import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.text.institutions import affiliation_words, institutions_in


def names(text):
    return [one.name for one in institutions_in(text)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Dept. of Physics, University of Eastmere, Canada.", ["University of Eastmere"]),
        ("Univ Eastmere, Dept Phys, Coll Engn, Toronto, ON, Canada", ["Univ Eastmere"]),
        ("Technion, Haifa", ["Technion"]),
        (
            "Department of Physics, Technion - Israel Institute of Technology",
            ["Technion-Israel Institute of Technology"],
        ),
        ("Department of Physics, Quillsoft, Haifa, Israel", ["Quillsoft"]),
        ("DMPK, Quillsoft, Inc., South San Francisco, CA, USA", ["Quillsoft Inc"]),
        ("SUNY Northmoor Medical University, Syracuse, NY", ["Northmoor Medical University"]),
        ("Korvan College London, UK", ["Korvan College London"]),
        ("Nokia, Espoo, Finland", ["Nokia"]),
        ("Northmoor University School of Medicine, Boston", ["Northmoor University"]),
        ("University of Eastmere College of Pharmacy, Iowa City, IA", ["University of Eastmere"]),
        ("Department of Surgery Northmoor University Fukuoka Japan", ["Northmoor University"]),
        ("Department of Physics Technical University of Eastmere", ["Technical University of Eastmere"]),
        ("Department of ChemistryNorthmoor UniversityBostonMA", ["Northmoor University"]),
        ("Institute of Physics, Korvan Academy of Sciences, Prague", ["Korvan Academy of Sciences"]),
        ("Univ Chinese Acad Sci, Sch Phys, Beijing, Peoples R China", ["Univ Chinese Acad Sci"]),
        ("Univ London Northmoor Coll, London, England", ["Northmoor Coll"]),
        ("Northmoor Univ, 12 University Road, Leeds, UK", ["Northmoor Univ"]),
        ("Korvan Res Estab, Dept Chem, Smallthorpe, Reading, Berks, England", ["Korvan Res Estab"]),
        ("1Universit&#xE4;t Eastmere#TAB#. E-mail: ann@example.org", ["Universität Eastmere"]),
        ("东海大学物理系", ["东海大学"]),
        ("Dept of Surgery, University of California, Los Angeles, CA 90095", ["University of California, Los Angeles"]),
        ("University Hospital, Basel, Switzerland", ["University Hospital, Basel"]),
        ("University Hospital, University of Eastmere", ["University of Eastmere"]),
        ("Northmoor University, Korvan Hospital, Leeds, UK", ["Korvan Hospital", "Northmoor University"]),
        ("Universität Eastmere and Northmoor University", ["Universität Eastmere", "Northmoor University"]),
        ("Northmoor University; Centre for Ageing; Leeds UK", ["Northmoor University"]),
        ("Korvan v University, Rabat", ["Korvan V University"]),
        ("Quillsoft, Universitätstrasse 16, Zurich, Switzerland", ["Quillsoft"]),
        ("Ann Roe is a specialist in the Korvan Survey's task team", []),
        ("Ann Roe is a professor at Northmoor University", ["Northmoor University"]),
        ("Department of Physics, Haifa, Israel", []),
        ("Faculty of Science, Prague", []),
        ("Institute of Physics", []),
        ("36 Kettering Road, Dublin", []),
        ("ann@example.org, 4410", []),
        ("", []),
    ],
)
def test_what_an_affiliation_names(text, wanted):
    assert [name.removesuffix(", Leeds") for name in names(text)] == wanted


@pytest.mark.parametrize(
    ("place", "country"),
    [
        ("Seattle, WA 98195 USA", "US"),
        ("Shenyang 110819, Liaoning, Peoples R China", "CN"),
        ("Atlanta, Georgia", "US"),
        ("Tbilisi, Georgia", "GE"),
        ("Lebanon, NH", "US"),
        ("Perth, WA, Australia", "AU"),
        ("London, Ontario", "CA"),
        ("London WC1E 6BT, England", "GB"),
        ("Midhurst, West Sussex, U.K.", "GB"),
        ("Kowloon, Hong Kong, Peoples R China", "HK"),
        ("Graz, Österreich", "AT"),
        ("Albuquerque, New Mexico", "US"),
        ("Haifa", "IL"),
        ("Cambridge", ""),
    ],
)
def test_the_country(place, country):
    assert [one.country for one in institutions_in(f"Northmoor University, {place}")] == [country]


def test_each_address_has_its_own_place():
    text = "Northmoor University, Boston, MA, USA, Dept of Physics, Korvan University, Seoul, Korea; Quillsoft Ltd"
    assert [one.country for one in institutions_in(text)] == ["US", "KR", ""]


@pytest.mark.parametrize(
    "forms",
    [
        ["Università degli Studi di Padova, Padova, Italia", "Univ Padua, Dept Phys, I-35131 Padua, Italy"],
        ["Technische Universität München, München", "Tech Univ Munich, Munich, Germany", "TU Muenchen, Munich"],
        ["Korvan Advanced Institute of Science and Technology (KAIST)", "Korvan Adv Inst Sci & Technol KAIST"],
        ["Northmoor Jiao Tong University", "Northmoor Jiaotong Univeristy", "NORTHMOOR JIAOTONG UNIV"],
        ["Univ N Carolina, Chapel Hill, NC USA", "University of North Carolina, Chapel Hill, North Carolina"],
        ["Univ Maryland, College Pk, MD 20742 USA", "University of Maryland, College Park, Maryland"],
    ],
)
def test_abbreviations_and_languages_meet(forms):
    assert len({institutions_in(form)[0].key for form in forms}) == 1


def test_words_are_alike_in_full_and_abbreviated():
    full = affiliation_words("Department of Molecular Microbiology, Universität Würzburg")
    assert full == affiliation_words("Dept Mol Microbiol, Univ Wuerzburg") and len(full) == 5


PIECES = [
    "University", "Univ", "Hospital", "College", "Institute", "Department", "Center", "Academy", "Inc", "AG", "of",
    "and", "at", "the", "La", "Northmoor", "Medical", "National", "London", "Georgia", "China", "MA", "IN", "KAIST",
    "N", "U.", "Road", "12", "02115", "²", "大学", "é", "&", ",", ",", ";", "(", ")", "-", ".", "|", "\n",
    "a@b.c", "&amp;",
]  # fmt: skip


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map(" ".join))
def test_any_text_gives_named_institutions_with_distinct_keys(text):
    found = institutions_in(text)
    assert len({one.key for one in found}) == len(found)
    assert all(one.name and one.key.count("|") == 4 and one.key[0] != "|" for one in found)


def test_only_the_start_of_an_endless_text_is_read():
    assert names("Northmoor University, " + "x " * 1_000_000 + ", Korvan University") == ["Northmoor University"]


def test_nothing_heavy_is_loaded():
    code = "import sys, kg.text.institutions as i; i.identify([i.Paper([(['Univ Oslo'], [])])]); print(*sys.modules)"
    assert {"numba", "numpy", "torch"}.isdisjoint(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
