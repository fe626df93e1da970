"""The original daemons' recorded run, with two mudservs in their places."""

import json
from pathlib import Path

from mudserv import __version__
from tests.support.intermud_network import Mud, Socket, framed

TRANSCRIPT = json.loads(Path(__file__).with_name("transcript.json").read_text())
HOSTS = TRANSCRIPT["hosts"]
SOFTWARE = f"mudserv-{__version__}"

# Each way in which we mean to differ.
REWRITES = {
    "|1|3.00bpl8+|0.55|F8000000|": f"|4|{SOFTWARE}|1.0|F0000000|",
    "|1|3.00bpl8+|0.55|11111|": f"|4|{SOFTWARE}|1.0|11110|",
    "1070|Alder|4000|17121|F8000000|": f"1070|Alder|4000|17121|{SOFTWARE}|1.0|4|F0000000|",
    "1020|17121|Alder|4000|F8000000|": f"1020|17121|Alder|4000|4|{SOFTWARE}|1.0|F0000000|",
    "2040|bob|cedar|Ann|Alder||": "2040|bob|cedar|Ann|Alder| |",
    "|Cedar|59|106|": "|Cedar|59|107|",
}
UNKNOWN_MUDS = {"2050|Nowhere|Ann|": "Nowhere", "2000|cedar|bob|Ann|Alder|published order|": "bob"}


def expected_after(step):
    if mud := UNKNOWN_MUDS.get(step.get("message")):
        refusal = f"2010|Ann|Alder|Server|Alder|Unknown mud '{mud}'. mudlist shows them all.|"
        return [("Alder's driver", refusal)]
    expected = []
    for each in step["then"]:
        message = each["message"]
        if "length_hex" in each:
            assert framed(message)[:4].hex() == each["length_hex"]
        for old, new in REWRITES.items():
            message = message.replace(old, new)
        expected.append((each["to"], message))
    return expected


def in_any_order(party, message):
    shapes = {"1050": (2, 4) if "driver" in party else (1, 8), "4050": (2, 7)}
    if message[:4] not in shapes:
        return party, [message]
    head, width = shapes[message[:4]]
    fields = message.split("|")
    entries = [fields[start : start + width] for start in range(head, len(fields), width)]
    return party, ["|".join(each) for each in (fields[:head], *sorted(entries))]


def test_replay(network):
    muds = {"Hub": Mud(network, "Hub", HOSTS["Hub"], game=False, as_bootmaster=True)}
    parties = {name: Socket(network, HOSTS[name]) for name in ("Cedar", "Dogwood")}
    for step in TRANSCRIPT["steps"]:
        if step.get("do", "").startswith("Hub"):
            parties["Hub's driver"] = muds["Hub"].attach()
        elif "do" in step:
            hub = f"{HOSTS['Hub']}:{TRANSCRIPT['udp_port']}"
            muds["Alder"] = Mud(network, "Alder", HOSTS["Alder"], game=False, bootmaster=hub)
            parties["Alder's driver"] = muds["Alder"].attach()
        elif step["via"] == "udp":
            parties[step["from"]].send(muds[step["to"]], step["message"])
        else:
            parties[step["from"]].send(step["message"])
        heard = [(name, text) for name, party in parties.items() for text in party.read()]
        assert sorted(in_any_order(*each) for each in heard) == sorted(
            in_any_order(*each) for each in expected_after(step)
        ), step
