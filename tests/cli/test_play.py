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
        (["play", "--daily"], "need a campaign's ID"),
        (["play", "post-road", "--daily", "--seed", "1"], "takes no `--seed`"),
        (["play", "post-road", "--rank", "2"], "give 0 to 1"),
        (["play", "post-road", "--rank", "1", "--daily"], "needs a terminal"),
        (["play", "night-ferry", "--rank", "0"], "are for campaigns"),
        (["play", "--json"], "no JSON"),
    ],
)
def test_bad_input_is_one_line(capsys, arguments, cause):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1
