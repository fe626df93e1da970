"""What a mud that is linked to nothing tells its players."""

import pytest

from mudserv.game.networks import intermud_command


def test_there_is_nobody_to_finger_or_locate(ann):
    assert ann.do("ifinger bob").startswith("Name a player and a mud")
    assert ann.do("ilocate bob") == "This mud is on no network that can be asked."


def test_a_plugins_code_must_be_in_the_range_for_muds():
    with pytest.raises(ValueError, match="from 1000 to 3999"):
        intermud_command(4000)
