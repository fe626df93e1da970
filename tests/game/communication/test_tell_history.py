from mudserv.game.communication.tell_history import MAX_CHARACTERS, TellHistory


def test_both_sides_of_a_conversation_and_pages_are_kept(tarry):
    ann, bob, cal = map(tarry.join, ("Ann", "Bob", "Cal"))
    bob.do("tell ann <red>hello", "page ann wake up")
    ann.do("reply yes")
    assert ann.do("history tell").splitlines() == [
        '(just now) Bob tells you, "<red>hello"',
        '(just now) Bob pages you: "wake up"',
        '(just now) You tell Bob, "yes"',
    ]
    assert cal.do("history tell") == "You have had no tells lately."


def test_long_tells_do_not_swell_a_player(tarry):
    ann, bob = map(tarry.join, ("Ann", "Bob"))
    bob.do(*[f"tell ann {number} {'x' * 3000}" for number in range(5)])
    tells = ann.player.facet(TellHistory).tells
    assert '"4 x' in tells[-1].words and sum(len(each.words) for each in tells) <= MAX_CHARACTERS
