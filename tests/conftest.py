import pytest
from hypothesis import settings

from coursekit.language import LANGUAGES, speaking

settings.register_profile("course", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("course")


@pytest.fixture(params=LANGUAGES)
def each_language(request):
    with speaking(request.param):
        yield request.param


@pytest.fixture
def english():
    with speaking("en"):
        yield
