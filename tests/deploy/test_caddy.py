import sys
from pathlib import Path

import pytest

from tests.deploy.containers import play_through_caddy


@pytest.mark.slow
def test_a_domain_name_is_the_only_setting(tmp_path):
    play_through_caddy(Path(sys.executable).parent, tmp_path)
