import pytest

from kg.text.institutions import institution_of


@pytest.mark.parametrize(
    "forms",
    [
        [
            "Dept. of Physics, University of Eastmere, Eastmere 4410, Canada",
            "Univ Eastmere, Dept Phys, Eastmere, Canada",
            "College of Engineering, The University of Eastmere",
            "Institut für Optik, Universität Eastmere",
            "Department of Physics University of Eastmere",
        ],
        ["Northgate Institute of Technology, USA", "School of Computing, Northgate Inst. Technol."],
        ["Cardiology Unit, Harbour City Hospital, Harbour City", "Harbour City Hosp"],
        ["Quillsoft Inc.", "Quillsoft, Redwood, USA"],
    ],
)
def test_one_institution_has_one_key(forms):
    assert len({institution_of(form).key for form in forms}) == 1


def test_different_institutions_stay_apart():
    forms = ["University of Eastmere", "Eastmere Normal University", "Eastmere Institute of Technology"]
    assert len({institution_of(f"Department of Physics, {form}").key for form in forms}) == 3


def test_the_name_is_the_written_one_and_an_address_is_none():
    assert institution_of("Dept. of Physics, University of Eastmere, Canada.").name == "University of Eastmere"
    assert institution_of("ann@example.org, 4410") is None
