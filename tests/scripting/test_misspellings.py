from harness.server import mudserv

ZONE = '''
format = 1
id = 1
name = "Bay"
rooms = [{ id = 1, name = "Bay", terrain = "inside", triggers = [1] }]
[[triggers]]
id = 1
name = "Leak"
owner = "room"
types = ["enter"]
script = """
nop %actor.pool(oxygen -5)% %actor.stat(%which% 1)% %actor.affect(cure li)% %actor.affect(blind)%
dg_affect %actor% oxygen 1 1
nop %actor.pool(oxygn %random.3%)%
if %actor.is_pc% && %actor.affect(invisble)%
  dg_affect %actor% strenth 1 1
end
nop %actor.varexists(%actor.currency(scrip)%)%
"""
'''


def test_world_check_finds_a_misspelt_term_and_passes_the_rest(tmp_path):
    (tmp_path / "world" / "zones").mkdir(parents=True)
    (tmp_path / "world" / "world.toml").write_text("format = 1\nstart_room = 1")
    (tmp_path / "world" / "zones" / "bay.toml").write_text(ZONE)
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "terms.toml").write_text('stats.oxygen = { kind = "pool" }')
    report = mudserv("world", "check", tmp_path / "world").stdout
    found = [line.partition("trigger 1, ")[2] for line in report.splitlines() if "script" in line]
    assert [each.partition(" is not among")[0] for each in found] == [
        "line 3 of its script: 'oxygn'",
        "line 4 of its script: 'invisble'",
        "line 5 of its script: 'strenth'",
        "line 7 of its script: 'scrip'",
    ]
    assert "oxygen" in found[0].partition("among")[2]
