from tests.browser.conftest import browser, device, shared_server
from tests.web.conftest import app, client

__all__ = ["app", "browser", "client", "device", "shared_server"]
