from mudserv.game.rooms.character_lines import MAX_NAMED
from tests.support.scenes import actions, scene
from tests.support.yard import YARD, now


def test_a_mob_is_shown_in_its_own_words_until_it_fights():
    game, ann = scene(mobs={"rat": {"presence": "A rat noses about.", "level": 30}})
    bob = game.hero("Bob", level=30)
    assert "A rat noses about." in ann.do("look")
    bob.do("kill rat")
    assert "A rat is here, fighting Bob!" in ann.do("look")
    assert "A rat is here, fighting you!" in now(bob, "look")


def test_conditions_and_auras_are_marked():
    game, ann = scene(mobs={"rat": {"conditions": ["sanctuary"], "alignment": -900}})
    plain = game.beast("cat", alignment=-900)
    assert "A cat is here." in ann.do("look").splitlines()
    assert "A rat is here." not in ann.do("look").splitlines()
    game.thing("lens", ann.player, "head", slots=["head"], conditions=["detect_alignment"])
    assert plain.present and "A cat is here." not in ann.do("look").splitlines()


def test_a_lost_link_is_marked():
    game, ann = scene()
    game.hero("Bob").session.client = None
    assert "(link lost)" in ann.do("look")


def test_a_crowd_is_not_named_to_the_last():
    game, ann = scene()
    for number in range(2 * MAX_NAMED):
        game.join("Guest" + "".join("abcdefghij"[int(digit)] for digit in str(number)), room=YARD)
    assert "many others" in ann.do("look")


def test_exits_are_listed_with_their_doors(ann):
    assert "Exits: north, east (closed), west" in ann.do("look")
    offers = actions(ann, "look")
    assert (offers["north"][0], offers["east"][0]) == ("north", "open east")


def test_brief_drops_the_description_only_on_arriving(ann):
    ann.do("brief", "west")
    assert "Geese" not in ann.do("east")
    assert "Geese" in ann.do("look")


def test_a_sleeper_who_is_moved_sees_nothing(game, ann):
    root = game.join("Root", role="admin", room=5)
    ann.do("sleep")
    root.do("transfer ann")
    assert "backs of your eyelids" in ann.read()
