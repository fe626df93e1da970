import sys

from mudserv.app.cli import main

sys.exit(main())
