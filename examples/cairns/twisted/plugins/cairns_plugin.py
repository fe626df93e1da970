from mudserv.api import Plugin

cairns = Plugin("cairns", "mudserv_cairns")
