from msgspec import defstruct

from mudserv.app.settings import BackupSettings
from mudserv.engine.content.docstrings import field_docstrings


def test_a_class_that_was_made_by_a_call_has_the_docstrings_of_its_bases():
    made = defstruct("Made", [("more", int, 0)], bases=(BackupSettings,), module="msgspec")
    assert field_docstrings(made) == field_docstrings(BackupSettings) != {}
