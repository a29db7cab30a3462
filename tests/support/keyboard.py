"""Working a page with no pointer: digits, End, the arrow keys, Tab and Enter."""

MOST_KEYS = 16
# The key that someone looking at the screen would press next, to get to a control and work it.
NEXT_KEY = """(control) => {
  const focused = document.activeElement;
  if (/^\\d$/.test(control.dataset.key ?? "")) return control.dataset.key;
  if (control === focused) return "Enter";
  if (focused === document.body) return null;
  const inFoot = (element) => Boolean(element.closest(".foot"));
  if (inFoot(control) && !inFoot(focused)) return focused.matches("input") ? "Tab" : "End";
  if (focused.matches("h1, .body")) return focused.matches("h1") ? "ArrowDown" : "Tab";
  const [here, there] = [focused, control].map((each) => each.getBoundingClientRect());
  if (there.top >= here.bottom - 2) return "ArrowDown";
  if (there.bottom <= here.top + 2) return "ArrowUp";
  return there.left > here.left ? "ArrowRight" : "ArrowLeft";
}"""


class Keyboard:
    def __init__(self, device):
        self.device, self.keys = device, []
        """For each control that was worked, the keys that it took."""

    def press(self, control):
        page, keys = self.device.page, []
        while (key := control.evaluate(NEXT_KEY)) != "Enter" and not (key or "").isdigit():
            assert key, f"Nothing has the focus, on the way to {control.inner_text()!r}"
            assert len(keys) < MOST_KEYS, f"{keys} did not reach {control.inner_text()!r}"
            page.keyboard.press(key)
            keys.append(key)
        with page.expect_request(lambda request: "/events" not in request.url):
            page.keyboard.press(key)
        self.keys.append([*keys, key])
        self.device.settle()

    def skip_to_the_action(self):
        self.device.page.keyboard.press("Tab")
        self.device.page.keyboard.press("Enter")
