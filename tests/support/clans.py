"""A clan for tests to play in."""


def found_iron(leader, *members):
    """The Iron Hand, tagged Iron, with the others as recruits. Nobody has anything left to read."""
    leader.player.level = 10
    assert "You found" in leader.do("clan found Iron The Iron Hand")
    for member in members:
        leader.do(f"clan invite {member.player.name}")
        member.do("clan join iron")
    for seat in (leader, *members):
        seat.read()
