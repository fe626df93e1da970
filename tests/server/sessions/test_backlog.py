"""What a player is shown on coming back."""

from mudserv.server.limits import Limits
from mudserv.server.sessions.results import LoginResult, ResumeToken
from mudserv.server.sessions.session import Tap

LIMITS = Limits()


def resume(game, token, **options):
    seat = game.connect()
    seat.read()
    game.lobby.resume(seat.session, token, **options)
    return seat


def test_too_much_to_keep_names_the_gap_and_keeps_the_tells(game, ann):
    bob, token = game.join("Bob"), ann.state(ResumeToken).token
    game.lobby.disconnect(ann)
    bob.do("say oldest", "tell ann urgent")
    for number in range(LIMITS.missed_messages):
        game.turn(ann.player.tell, f"Line {number}.")
    lines = resume(game, token).read().splitlines()
    assert lines[1:4] == ["Some earlier lines were not kept.", 'Bob tells you, "urgent"', "Line 0."]
    assert "oldest" not in "".join(lines)


def test_tells_outlast_a_character_who_has_left_the_game(game, ann):
    bob, token = game.join("Bob"), ann.state(ResumeToken).token
    game.lobby.disconnect(ann)
    bob.do("tell ann urgent")
    game.wait(LIMITS.linger_seconds + 1)
    assert "away for too long" in resume(game, token).state(LoginResult).message
    back = game.connect()
    assert 'Bob tells you, "urgent"' in back.do("connect ann open-sesame")
    back.do("quit")
    assert "urgent" not in game.connect().do("connect ann open-sesame")


def test_a_token_serves_again_only_until_its_successor_is_confirmed(game, ann):
    token = ann.state(ResumeToken).token
    for _ in range(2):
        back = resume(game, token, confirms=True)
        assert back.state(LoginResult).ok
    game.lobby.confirm(back.session, 1)
    assert not resume(game, token).state(LoginResult).ok


def test_a_command_that_waits_its_turn_survives_a_resume(game, ann):
    ann.player.busy_until = game.world.clock() + 2
    ann.do("say at last")
    back = resume(game, ann.state(ResumeToken).token)
    game.wait(3)
    assert "at last" in back.read()


def test_a_tap_is_no_answer_and_a_step_is_only_for_its_room(game, ann):
    ann.do("description")
    assert ann.do(Tap("north")) == "Finish what you are typing first."
    ann.session.end_dialogue()
    assert ann.do(Tap("north", room=2)) == ""
    assert "Shed" in ann.do(Tap("north", room=1))
