"""What a newcomer, or a builder from another server, types without having read the manual."""

import re

import pytest


def test_the_primer_builds_a_zone(site, ann, bob):
    assert "no help" in site.game.join("Pat").do("help olc")
    primer = bob.do("help building")
    lines = re.findall(r"^(\w+(?: \w+)*)  ", primer, re.MULTILINE)
    assert len(lines) == 10
    ann.do("zedit new Brook", "assign bob 3")
    bob.do("goto 300")
    for line in lines:
        bob.do(line.replace("ID", "300"), *["Wet.", "/s"] * line.endswith("description"))
    [miller] = site.world.rooms[300].mobs
    assert [item.name for item in miller.items] == ["a sack"]
    site.assert_written()


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("redit sector field", "changed terrain"),
        ("medit 200 short=Tom long=Here. hp=2d6", "changed name, keywords, presence, health"),
        ("oedit 200 type=food wear=hold", "changed kind, slots"),
        ("redit 250", "To make it: redit new 250 NAME"),
        ("redit save", "no need"),
        ("dig north -1", "removed the way north"),
        ("dig 100 east", "not assigned"),
        ("zreset .", "Zone 2 has been reset"),
        ("rlist .", "Mill Floor"),
        ("nohassle", "Holy light is on"),
    ],
)
def test_habits_work_or_lead_the_way(bob, line, answer):
    assert answer in bob.do(line)


def test_a_new_zone_may_be_given_its_first_and_last_numbers(site, ann):
    assert "room 3000" in ann.do("zedit new 30 3000 3049")
    assert site.world.catalog.zones[30].numbers == (3000, 3049)
    assert "Zone 2 has some" in ann.do("zedit new 31 250 350")


def test_a_zone_made_again_gets_a_file_of_its_own_name(site, ann):
    for line in ("zedit new 9 Mistake", "undo", "zedit new 9 Caves"):
        ann.do(line)
        site.game.settle()
    assert [file.name for file in site.root.glob("zones/9*.toml")] == ["9-caves.toml"]


def test_a_social_written_by_hand_works_after_reload(site, ann):
    social = 'socials = [{ name = "yodel", alone.actor = "You yodel." }]'
    site.by_hand("start_room = 100", f"start_room = 100\n{social}", site.root / "world.toml")
    ann.do("reload")
    site.game.settle()
    ann.read()
    assert ann.do("yodel") == "You yodel."
