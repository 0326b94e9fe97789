"""Browser tabs for tests. Opening one costs as much as loading a page, so tabs are wiped and used again."""

from playwright.sync_api import Error, Page

BLANK_PAGE = '<!doctype html><link rel="icon" href="data:,">'

_MEDIA = {"color_scheme": "light", "reduced_motion": "no-preference", "forced_colors": "none", "media": "null"}
# Whatever starts with one of these has an effect that wiping would not undo.
_LASTING = ("add_init", "add_locator", "clock", "context", "expose_", "on", "route", "set_default", "set_extra")


class _WatchedPage(Page):
    is_spoiled = False

    def __getattribute__(self, name):
        if name.startswith(_LASTING):
            self.is_spoiled = True
        return super().__getattribute__(name)


class Tabs:
    """Each tab has a context of its own. `faults` collects what goes wrong in any of them."""

    def __init__(self, browser, blank_address):
        self.browser = browser
        self.blank_address = blank_address
        self.faults = []
        self._in_use = []
        self._idle = []

    def open(self, width, **options):
        viewport = {"width": width, "height": 900}
        can_be_wiped = self.browser.browser_type.name == "chromium" and options.keys() <= _MEDIA.keys()
        if can_be_wiped and self._idle:
            page = self._idle.pop()
            page.set_viewport_size(viewport)
            page.emulate_media(**_MEDIA | options)
        else:
            page = self._new_page(viewport=viewport, **options)
            page.is_spoiled = not can_be_wiped
        self._in_use.append(page)
        return page

    def release_all(self):
        """Gives the faults since the last call."""
        faults = self.faults.copy()
        while self._in_use:
            page = self._in_use.pop()
            if not page.is_spoiled and self._wiped(page):
                self._idle.append(page)
            else:
                page.context.close()
        self.faults.clear()
        return faults

    def _new_page(self, **options):
        faults = self.faults
        context = self.browser.new_context(**options)
        context.on("requestfailed", self._note_other_host)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append((message.text, message.location)))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.__class__ = _WatchedPage
        return page

    def _note_other_host(self, request):
        """The browsers can reach no other host, so every request for one fails."""
        if request.url.startswith(("http:", "https:")) and not request.url.startswith("http://127.0.0.1:"):
            self.faults.append(request.url)

    def _wiped(self, page):
        if page.is_closed() or len(page.context.pages) > 1:
            return False
        try:
            page.goto(self.blank_address)
        except Error:  # The page would not be left.
            return False
        origin = page.evaluate("sessionStorage.clear(), location.origin")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        devtools.send("Page.resetNavigationHistory")
        devtools.detach()
        page.mouse.move(0, 0)
        page.is_spoiled = False
        return True
