import random

import msgspec
import pytest

from kg.text.institutions import Paper, Spelling, blocks, find, identify, join, neighbourhood, sightings, tally

ONE, OTHER = "https://ror.org/0aaaaaa01", "https://ror.org/0bbbbbb02"


def paper(*affiliations, rors=(), organisations=()):
    return Paper([(affiliations, rors)], organisations)


def groups(papers):
    found = {}
    for text, institutions in identify(papers).items():
        found.setdefault(institutions[0].id, set()).add(text)
    return sorted(map(sorted, found.values()))


# Each corpus is a list of institutions, each with its affiliations.
CORPORA = {
    "order and place": [
        ["Univ Eastmere, Dept Phys, Seattle, WA 98195 USA", "University of Eastmere"],
        ["Eastmere Univ, Dept Chem, St Louis, MO 63130 USA", "Eastmere University in St. Louis"],
        ["Northmoor Univ, Boston, MA 02115 USA", "Northmoor University, Cambridge, Massachusetts"],
        ["Northmoor Univ, Shenyang, Peoples R China", "Northmoor University, China"],
        ["Northmoor University"],
    ],
    "campuses": [
        ["Univ Calif Berkeley, Berkeley, CA 94720 USA", "University of California, Berkeley", "UC Berkeley"],
        ["Univ Calif San Francisco, San Francisco, CA USA", "UCSF, San Francisco, CA"],
        ["University of California at Los Angeles", "University of California, Los Angeles, CA", "UCLA"],
        ["University of California"],
        ["Indian Institute of Technology, Kanpur, India", "IIT Kanpur"],
        ["IIT Patna, India"],
    ],
    "campuses in the other order": [
        ["University of California, Berkeley", "Dept. of Phys., California Univ., Berkeley, CA"],
        ["University of California, San Francisco", "California Univ., San Francisco, CA"],
        ["California Univ., Davis, CA"],
    ],
    "one campus is not the system": [["University of Texas, Houston, TX"], ["University of Texas"]],
    "firms": [["Infosys Ltd, Bangalore, India", "Infosys"], ["Infineon, Munich, Germany", "Infineon AG"]],
    "acronyms": [
        [
            "Korvan Adv Inst Sci & Technol, Daejeon, South Korea",
            "Korvan Adv Inst Sci & Technol KAIST, Daejeon, South Korea",
            "School of Computing, KAIST",
        ],
        ["Korvan National Research Council (CNQ), Spain", "CNQ, Madrid, Spain"],
        ["CNQ, Rome, Italy"],
        ["Technion, Haifa", "Technion Israel Inst Technol, Haifa, Israel", "Technion - Israel Institute of Technology"],
    ],
    "translations": [
        ["Universität Hamburg, Hamburg, Germany", "Hamburg University", "University of Hamburg, Germany"],
        ["Universidad Korvana de Madrid, Madrid, Spain", "Korvana University, Madrid, Spain"],
        ["Universitetet i Tarsholm, Bergen, Norway", "Tarsholm University"],
        ["Technische Universität Hamburg, Hamburg, Germany"],
    ],
    "English names keep their order": [["University of York"], ["York University"]],
    "also with no place": [["University of Miami"], ["Miami University"]],
    "twins in one city": [
        [f"{unit}, Xian Univ Technol, Xian, Peoples R China" for unit in ("Dept Phys", "Dept Chem")],
        [f"{unit}, Xian Technol Univ, Xian, Peoples R China" for unit in ("Dept Phys", "Dept Chem")],
    ],
    "names that need their city": [
        ["University Hospital, Basel, Switzerland", "Universitätsspital Basel, Basel"],
        ["University Hospital, Zurich, Switzerland"],
        ["Institut für Rechtsmedizin, Kiel, Germany"],
        ["Institut für Rechtsmedizin, Bonn, Germany"],
        ["Korvan University, Chicago, IL"],
        ["Korvan University, New Orleans, LA"],
        ["Northmoor College, Dublin, Ireland"],
        ["Northmoor College, Cambridge"],
    ],
    "a city without its country": [["Korvan University, Cambridge", "Korvan University, Boston, MA, USA"]],
}  # fmt: skip


@pytest.mark.parametrize("institutions", CORPORA.values(), ids=CORPORA)
def test_a_small_corpus_comes_out_as_written(institutions):
    assert groups(paper(text) for texts in institutions for text in texts) == sorted(map(sorted, institutions))


def test_a_name_without_its_place_takes_the_usual_one_and_the_fullest_spelling():
    texts = [f"Univ Eastmere, Dept {subject}, Toronto, Canada" for subject in ("Phys", "Chem", "Biol", "Math", "Geol")]
    found = identify(map(paper, [*texts, "Univ Eastmere, Nairobi, Kenya", "The University of Eastmere"]))
    assert found["The University of Eastmere"] == (("univ-eastmere.ca", "University of Eastmere", "CA", ""),)
    assert found["Univ Eastmere, Nairobi, Kenya"][0].country == "KE"


def test_standard_names_join_and_name_but_umbrellas_do_not():
    long, short = "Ludwig Korvan Univ Munchen, Munich, Germany", "Univ Munich, Munich, Germany"
    firm, neighbour = "Quillsoft GmbH, Munich, Germany", "Northmoor Univ, Munich, Germany"
    umbrella = "University System of Bavaria"
    found = identify(
        [
            paper(long, firm, neighbour, organisations=[umbrella, "University of Munich"]),
            paper(short, organisations=["University of Munich"]),
            paper(firm, organisations=[umbrella]),
        ]
    )
    assert found[long] == found[short] and found[long][0].name == "University of Munich"
    assert [found[text][0].name for text in (firm, neighbour)] == ["Quillsoft GmbH", "Northmoor Univ"]


def test_a_sources_ids_join_part_and_spread():
    english, danish = "University of Southern Korvan, Odense, Denmark", "Sydkorvansk Universitet, Odense, Denmark"
    hospital, bare = "Northmoor Hospital, Odense, Denmark", "University of Southern Korvan"
    found = identify(
        [
            paper(english, rors=[ONE]),
            paper(danish, rors=[ONE[-9:]]),
            paper(bare),
            paper(danish, hospital, rors=[ONE, OTHER]),
        ]
    )
    assert [found[text][0].ror for text in (english, danish, bare, hospital)] == [ONE, ONE, ONE, OTHER]
    assert found[english][0].id == "0aaaaaa01"
    namesakes = [
        paper("Korvan University, Pune, India", rors=[ONE]),
        paper("Korvan University, Patna, India", rors=[OTHER]),
    ]
    assert len(groups(namesakes)) == 2


def test_an_id_that_may_be_either_institutions_goes_to_neither():
    found = identify([paper("Korvan University, Oslo", "Northmoor Hospital, Oslo", rors=[ONE])])
    assert [one.ror for institutions in found.values() for one in institutions] == ["", ""]


def random_papers(seed):
    chance = random.Random(seed)
    texts = [text for corpus in CORPORA.values() for same in corpus for text in same]
    return [
        paper(
            *(
                f"Dept {chance.choice(['Phys', 'Chem', 'Biol'])}, {text}"
                for text in chance.sample(texts, chance.randint(1, 2))
            ),
            rors=chance.sample([ONE, OTHER], chance.choice([0] * 15 + [1, 2])),
            organisations=chance.sample(
                ["University of Eastmere", "Korvan University", "Infosys"], chance.randint(0, 2)
            ),
        )
        for _ in range(80)
    ]


def spellings_of(papers):
    found = find(text for one in papers for affiliations, _ in one.authors for text in affiliations)
    return tally(seen for one in papers for seen in sightings(one, found))


@pytest.mark.parametrize("seed", range(10))
def test_order_repeats_and_storing_change_nothing(seed):
    papers = random_papers(seed)
    again = papers + papers[:30]
    random.Random(seed).shuffle(again)
    assert identify(again) == identify(papers)
    spellings = spellings_of(papers)
    assert join(msgspec.json.decode(msgspec.json.encode(spellings[::-1]), type=list[Spelling])) == join(spellings)


@pytest.mark.parametrize("seed", range(30))
def test_joining_only_the_neighbourhood_of_a_change_gives_the_whole_result(seed):
    papers = random_papers(seed)
    before, after = spellings_of(papers[:-2]), spellings_of(papers)
    if seed % 2:
        before, after = after, before
    changed = [one for one in before + after if one not in before or one not in after]
    near = neighbourhood(changed, lambda wanted: [one for one in after if not wanted.isdisjoint(blocks(one))])
    updated = join(before) | join(near)
    assert {one.key: updated[one.key] for one in after} == join(after)
    assert len(near) < len(after)
