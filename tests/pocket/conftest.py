"""These try what `make pocket` has built: `make check-pocket`."""

import shutil

import pytest

from tests.pocket.host import BUILT, Host
from tests.pocket.phone import Phone
from tests.web.pages.evening import sees


@pytest.fixture(scope="session")
def host():
    """Under a folder, as on GitHub Pages."""
    with Host(BUILT, "/games/hardwon/") as serving:
        yield serving


@pytest.fixture(scope="session")
def installed(host, tmp_path_factory):
    """The profile of a browser that has opened Hardwon once."""
    with Phone(tmp_path_factory.mktemp("installed")) as first:
        first.open(host.address).settle()
    assert not first.complaints
    return first.profile


@pytest.fixture
def phone(host, installed, tmp_path):
    """With the network off."""
    host.site, host.is_reachable, host.cut_short = BUILT, False, ()
    with Phone(shutil.copytree(installed, tmp_path / "profile", symlinks=True)) as offline:
        yield offline
    shutil.rmtree(offline.profile)
    assert not offline.complaints and not host.missed


@pytest.fixture
def tab(phone, host):
    opened = phone.open(host.address)
    opened.reach("started")
    sees(opened, "New campaign")
    return opened


@pytest.fixture
def mara(tab, new_table):
    """The sheet of a veteran of Wanderstar, in mid-session."""
    table = new_table("wanderstar")
    table.veteran("Mara", 12, {"Piloting": "Trained", "Recon": "Trained"})
    table.start()
    tab.bring_in(table.campaign)
    tab.go(f"/c/{table.id}/characters/id-2")
    sees(tab, "12 XP", ".purse")
    return tab
