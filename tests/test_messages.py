import re
from string import Formatter

import pytest
from support import ROOT

from deckcheck.messages import templates

SOURCE = ROOT / "src" / "deckcheck"
AREAS = [file.stem for file in (SOURCE / "messages").glob("*.toml")]


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_use_the_same_values_and_fit_a_japanese_console(area):
    for key, (english, japanese) in templates(area).items():
        en, ja = ({name for _, name, _, _ in Formatter().parse(text) if name} for text in (english, japanese))
        assert en == ja, key
        assert (english + japanese).encode("cp932", "replace").count(b"?") == (english + japanese).count(
            "?"
        ), key


def test_every_key_in_the_source_has_its_wording():
    code = "".join(file.read_text("utf-8") for file in [*SOURCE.rglob("*.py"), *SOURCE.rglob("*.j2")])
    keys = set(re.findall(rf'"({"|".join(AREAS)})\.((?!(?:css|js|txt|toml|conf|db)")[\w-]*\w)"', code)) - {
        ("catalogue", "memory"),
        ("web", "folder"),
    }
    assert len(keys) > 300
    assert [key for key in keys if key[1] not in templates(key[0])] == []
