import pytest

from tests.desktop.computer import Computer


@pytest.fixture
def computer(tmp_path):
    with Computer(tmp_path) as made:
        yield made
