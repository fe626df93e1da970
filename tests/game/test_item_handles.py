from mudserv.game.clients import views
from mudserv.testing import TestGame

KEYWORDS = ("sword long", "sword", "long old sword", "sword long")
ZONE = 'id = 1\nname = "Test"\n[[rooms]]\nid = 1\nname = "Armory"\n' + "".join(
    f'[[items]]\nid = {n}\nname = "blade {n}"\nkeywords = "{words}"\n'
    for n, words in enumerate(KEYWORDS, 1)
)


def test_each_handle_names_its_own_item_among_namesakes():
    game = TestGame(ZONE)
    ann = game.join("Ann", role="admin")
    ann.do(*[f"load item {n}" for n in range(1, len(KEYWORDS) + 1)])
    carried = views.belongings.look(game.world, ann.player).carried
    assert len(carried) == len(KEYWORDS)
    for item in reversed(carried):
        assert item.name in ann.do(f"drop {item.handle}")
