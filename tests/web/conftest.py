import pytest

from tests.serving import Server


@pytest.fixture
def server():
    with Server() as running:
        yield running
