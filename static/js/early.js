// A button that is tapped before the page's modules have arrived is pressed once they have.

{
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
