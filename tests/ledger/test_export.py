import pytest

import hardwon


@pytest.fixture
def exported(t, tmp_path):
    t.award("Mara", "10/3", key="once")
    t.strike(t.award("Jun", 1))
    t.export(tmp_path / "out.jsonl")
    return tmp_path / "out.jsonl"


@pytest.fixture
def other(tmp_path):
    with hardwon.open(tmp_path / "other.db") as ledger:
        yield ledger


@pytest.mark.parametrize("resave", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n")])
def test_an_export_comes_back_whole_with_its_keys(t, exported, other, resave):
    exported.write_bytes(resave(exported.read_text(encoding="utf-8")).encode())
    campaign = other.import_campaign(exported)
    assert campaign.do("award", characters=["Mara"], amount="10/3", reason="Well played", key="once").entry == 4
    assert (campaign.id, campaign.log(), campaign.sheets()) == (t.id, t.log(), t.sheets())


def test_a_campaign_is_not_imported_twice(ledger, exported):
    with pytest.raises(hardwon.Refused) as refusal:
        ledger.import_campaign(exported)
    assert refusal.value.reasons[0].code == "duplicate"


@pytest.mark.parametrize(
    ("damage", "saying"),
    [
        (lambda text: "", "not a campaign"),
        (lambda text: "Character,XP\n", "not a campaign"),
        (lambda text: text[:-20], "line 7 is cut off"),
        (lambda text: text[: text.rindex("\n", 0, -1)], "5 of its 6 entries"),
        (lambda text: text.replace('"version":1', '"version":2', 1), "upgrade Hardwon"),
        (lambda text: text.replace('"type":"award"', '"type":"gift"'), "upgrade Hardwon"),
        (lambda text: text.replace('"edition":2', '"edition":3'), "upgrade Hardwon"),
        (lambda text: text.replace('"10/3"', '"10/0"'), "Entry 4 of this campaign is damaged"),
        (lambda text: text.replace('"entry":5', '"entry":50'), "no entry 50"),
        (lambda text: text.replace('["id-2"]', '["id-99"]'), "out.jsonl"),
    ],
)
def test_a_damaged_export_names_its_fault_and_imports_nothing(exported, other, damage, saying):
    exported.write_text(damage(exported.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(hardwon.Refused, match=saying) as refusal:
        other.import_campaign(exported)
    assert (refusal.value.reasons[0].code, other.campaigns()) == ("invalid", [])


def test_a_missing_file_or_folder_is_named(t, other, tmp_path):
    with pytest.raises(hardwon.Refused, match="can't be read"):
        other.import_campaign(tmp_path / "nowhere.jsonl")
    with pytest.raises(hardwon.Refused, match="can't be written"):
        t.export(tmp_path / "nowhere" / "out.jsonl")
