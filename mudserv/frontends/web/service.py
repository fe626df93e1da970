"""The web port as a front end."""

from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.world.rulebook import Declaration, Rulebook
from mudserv.frontends.web.browser import Browser
from mudserv.frontends.web.pages import Pages
from mudserv.frontends.web.server import WebFactory
from mudserv.frontends.web.settings import WebSettings
from mudserv.frontends.web.site.declaration import WebPage
from mudserv.frontends.web.site.rendering import PageTemplate, TemplateError
from mudserv.frontends.web.vocabulary import Vocabulary
from mudserv.game.display.browser import BrowserModule, ClientOpcode, ServerOpcode
from mudserv.server.listeners import StreamFrontEnd
from mudserv.server.protocols import CannotServe, FrontEnd, Option, ServiceContext


class WebTable(WebSettings, frozen=True, kw_only=True):
    listen: tuple[str, ...] | None = None
    """Twisted endpoints. Unless set, port 4080."""
    listen_tls: tuple[str, ...] | None = None
    """The same, with the certificate in [tls]. Unless set, port 4443 once there is one."""


class WebService(StreamFrontEnd):
    def status(self) -> list[tuple[str, str]]:
        lines, website = super().status(), self._factory.website
        more = {
            "website": " ".join([f"/{name}" for name in website.menu]) if website else "",
            "websocket": f"/ws ({', '.join(self._factory.subprotocols)})",
        }
        return lines and [*lines, *[line for line in more.items() if line[1]]]


def make_service(context: ServiceContext, settings: WebTable) -> StreamFrontEnd:
    folder = context.home / "website"
    try:
        factory = WebFactory(context.limiter, settings, folder, context.subprotocols)
    except TemplateError as error:
        raise CannotServe(str(error)) from None
    for name in factory.website.unused if factory.website else ():
        context.warn(f"No page of the website has the template {folder / name}.")
    service = WebService(context, "web", factory, Browser, url_path="/")
    service.listen(settings.listen, settings.listen_tls, usual_ports=(4080, 4443))
    return service


def _check(declared: Declaration, rulebook: Rulebook) -> None:
    match declared:
        case ServerOpcode() | ClientOpcode():
            Vocabulary(rulebook)
        case BrowserModule(name, script):
            if not (name.isidentifier() and script.is_file()):
                raise ValueError(f"{name!r} must be one word, and {script} a file")
            Pages("", [declared], Terms(), {})
        case WebPage(name, template=template):
            if [each.name for each in rulebook.all(WebPage)].count(name) > 1:
                raise ValueError(f"the page {name!r} is taken")
            if template:
                PageTemplate(template)


_HELP = "A Twisted endpoint for browsers. May be repeated. [default: port 4080]"
web = FrontEnd(
    "web", WebTable, make_service, options=(Option("web", "listen", _HELP),), check=_check
)
