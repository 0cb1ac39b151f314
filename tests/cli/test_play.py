import pytest

from s3tui.cli import main
from tests.packing import PROVING_GROUND


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "needs a terminal"),
        (["play", "mirror", "--pack", str(PROVING_GROUND)], "needs a terminal"),
        (["play", "proving-ground/miror", "--pack", str(PROVING_GROUND)], "proving-ground/mirror"),
        (["play", "--pack", "nowhere.toml"], "nowhere.toml"),
        (["play", "--opponent", "stedy"], "did you mean `steady`"),
        (["play", "--continue"], "no game to continue"),
        (["play", "mirror", "--continue"], "takes no ID"),
        (["play", "--json"], "no JSON"),
    ],
)
def test_bad_input_is_one_line(capsys, arguments, cause):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1
