"""``show --picture`` and ``replay --picture``."""

from PIL import Image

TWO = '[Game "cage"] r1\n[Game "qubic"] [Player1 "Ada"] Aa1 Bb2\n'


def test_the_ending_of_the_name_chooses_the_format(cli, tmp_path):
    assert cli("show cage --moves r1 --picture a.PNG --json").json["to_move"] == 2
    assert Image.open(tmp_path / "a.PNG").format == "PNG"
    assert "ends in .svg, .png or .gif" in cli("show cage --picture a.jpg").err
    assert not (tmp_path / "a.jpg").exists()


def test_replay_draws_one_game_of_a_file(cli, tmp_path):
    (tmp_path / "two.txt").write_text(TWO)
    assert "choose one to draw with --number" in cli("replay two.txt --picture a.gif").err
    cli("replay two.txt --number 2 --picture a.gif")
    assert Image.open(tmp_path / "a.gif").n_frames == 3
    cli("replay two.txt --number 2 --picture a.svg")
    assert "Ada is to move." in (tmp_path / "a.svg").read_text("utf-8")
