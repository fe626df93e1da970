"""What a regular of ROM types."""

from mudserv.game.communication.reports import open_reports


def test_a_description_is_built_a_line_at_a_time(game):
    ann = game.hero()
    ann.do("desc Tall.", "desc + Grey.", "desc +Stern.", "desc -")
    assert ann.player.description == "Tall.\nGrey."
    assert "25 lines" in ann.do(*["desc + More."] * 24)


def test_who_takes_two_levels_as_a_range(game):
    ann, _ = game.hero(level=5), game.hero("Bob", level=30)
    assert ann.do("who 1 20 warrior") == ann.do("who 1-20") != ann.do("who 1-40")


def test_news_changes_and_ideas_are_boards(game):
    ann, olga = game.hero(), game.join("Olga", role="admin")
    for verb in ("news", "changes", "idea"):
        olga.do(f"{verb} to all", f"{verb} subject On {verb}", f"{verb} + Words.", f"{verb} post")
        assert f"On {verb}" in ann.do(f"{verb} list")
        assert ann.do(verb).startswith(f"On {verb}")
    assert not open_reports(game.world)
    assert ann.do("idea list the shops on the map") == "Thank you. The staff will see that."
