import os
import shutil
import tempfile

import pytest
from click.testing import CliRunner
from hypothesis import settings

import tacitqa
from tacitqa.cli import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep away from the user's data folder. TACITQA_TEST_HOME keeps conversions between runs."""
    home = os.environ.get("TACITQA_TEST_HOME")
    if not home:
        home = tempfile.mkdtemp(prefix="tacitqa-tests-")
        config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    os.environ["TACITQA_HOME"] = home


@pytest.fixture(scope="session")
def graph():
    return tacitqa.default_graph()


@pytest.fixture(scope="session")
def answerer(graph):
    return tacitqa.Answerer(graph=graph)


@pytest.fixture
def run():
    """Call the command line in this process. A traceback fails the test."""

    def call(*args, input=None):
        return CliRunner().invoke(cli, [str(a) for a in args], input=input, catch_exceptions=False)

    return call
