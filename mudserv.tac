"""Run with `twistd -n --pidfile= -y mudserv.tac`.

The home is $MUDSERV_HOME, or ./var, and every setting comes from the mudserv.toml in it.
"""

from twisted.application.service import Application

from mudserv.app.service import Options, make_service

application = Application("mudserv")
make_service(Options()).setServiceParent(application)
