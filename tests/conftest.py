import shutil
from contextlib import closing
from random import Random

import other_games
import pytest
from hypothesis import HealthCheck, settings
from support import Cli

from deckcheck.catalogue import Catalogue
from deckcheck.decklist import Judge, ListText
from deckcheck.legality import RulesFile
from deckcheck.legality.house import Additions

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=120,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A command that is given no seed draws the same ones in every run of a test."""
    monkeypatch.setattr("secrets.randbelow", Random(0).randrange)


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    """The practice set alone. Tests that write use `cli`, which has a copy."""
    with closing(Catalogue.open(tmp_path_factory.mktemp("catalogue") / "practice.db")) as opened:
        yield opened


@pytest.fixture(scope="session")
def check(catalogue):
    plain = Judge(catalogue)

    def run(text, game=None, rules="", **options):
        changed = game or rules or options
        judge = (
            Judge(catalogue, RulesFile(rules, "rules.toml" * bool(rules), Additions(**options)), game)
            if changed
            else plain
        )
        return judge.check(ListText.of(text))

    return run


@pytest.fixture
def cli(catalogue, tmp_path, monkeypatch):
    shutil.copy(catalogue.path, tmp_path / "catalogue.db")
    monkeypatch.setenv("DECKCHECK_DB", str(tmp_path / "catalogue.db"))
    monkeypatch.setenv("DECKCHECK_LANG", "en")
    monkeypatch.setenv("DECKCHECK_TRACEBACK", "1")
    monkeypatch.chdir(tmp_path)
    return Cli(tmp_path)


@pytest.fixture(scope="session")
def others(tmp_path_factory):
    """The path of a catalogue with the ready-made games. Tests that write copy it."""
    return other_games.add_to(tmp_path_factory.mktemp("others") / "others.db")
