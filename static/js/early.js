// A button that is tapped before the page's modules have arrived is pressed once they have.

{
  // With one of them lost on the way, the page would look live and do nothing.
  window.addEventListener("error", ({ target }) => {
    if (target instanceof HTMLScriptElement) setTimeout(() => location.reload(), 1000);
  }, true);

  const early = [];
  const hold = (event) => {
    const button = event.target.closest("#board button");
    if (!button) return;
    event.preventDefault();
    if (!early.includes(button)) early.push(button);
  };
  document.addEventListener("click", hold, true);
  document.addEventListener("DOMContentLoaded", () => {
    document.removeEventListener("click", hold, true);
    for (const button of early) button.click();
  });
}
