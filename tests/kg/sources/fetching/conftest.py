import pytest

from tests.services import services as services


@pytest.fixture(autouse=True)
def _never_the_real_services(services):
    pass
