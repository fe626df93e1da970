"""A plugin's front end and network, in a real server."""

from contextlib import closing
from pathlib import Path

from harness.server import Telnet
from tests.support.isle import Isle, edit

MANUAL = Path(__file__).parents[2] / "docs/front-ends-and-networks.md"
PLUGIN = MANUAL.read_text().partition("```python")[2].partition("```")[0]
PLUGIN += """
from mudserv.frontends.telnet import TelnetFactory, TelnetSettings
from mudserv.frontends.telnet.protocol import TelnetProtocol


class Door(TelnetProtocol):
    pass


class DoorFactory(TelnetFactory):
    def buildProtocol(self, addr):
        return Door(self)

    def adopt(self, carried):
        door = Door(self)
        door.restore_state(api.adopt(self.limiter.reactor, carried, door), carried)


class DoorSettings(Struct):
    listen: tuple[str, ...] = ("tcp:0:interface=127.0.0.1",)


def door_service(context, settings):
    factory = DoorFactory(context.limiter, TelnetSettings())
    service = api.StreamFrontEnd(context, "door", factory, Door)
    service.listen(settings.listen, (), usual_ports=(0, 0))
    return service


door = api.FrontEnd("door", DoorSettings, door_service)
"""


def test_they_have_settings_a_status_and_a_state_and_answer_commands(tmp_path):
    isle = Isle(tmp_path, settings='[pigeons]\nloft = "Dovecote"')
    isle.plugin.write_text(PLUGIN)
    with isle:
        [address] = isle.addresses("door")
        with closing(Telnet(int(address.split(":")[1]))) as ann:
            ann.command("create Ann correct-horse", "The Strand")
            ann.command("mudlist", "Dovecote")
            ann.command("tell bob@dovecote hello", "Bob@Dovecote")
            ann.command("who @dovecote", "does not say who is playing")
            ann.command("tell bob@elsewhere hello", "Unknown mud")
            isle.restart(ann)
            assert isle.addresses("pigeons") == ["1 flown"]
            assert isle.status()["peers"] == ["Dovecote"]

            edit(isle.plugin, {"door = api": "# door = api"})
            assert "would drop 1 of them" in isle.failed_restart()
            ann.command("inventory", "You are carrying")


def test_a_service_waits_for_its_table_and_one_that_fails_costs_only_itself(tmp_path):
    isle = Isle(tmp_path)
    isle.plugin.write_text(PLUGIN.replace("    return service", "    return None"))
    isle.start()
    try:
        assert not isle.addresses("pigeons") and not isle.addresses("door")
        assert "The service door is left out" in isle.log
        template = (isle.home / "mudserv.toml").read_text()
        assert "# [pigeons]\n\n## Where they fly to.\n# loft = ..." in template
    finally:
        assert isle.stop() == 0
