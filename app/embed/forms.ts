// In a frame that is sandboxed without `allow-forms`, the browser fires no `submit` event, so
// Answer and the console would do nothing. Our forms go nowhere, and the event is all they need.

function submit(form: HTMLFormElement, cause: Event): void {
  cause.preventDefault();
  if (form.reportValidity())
    form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true }));
}

export function submitFormsAnywhere(element: HTMLElement): void {
  element.addEventListener("click", (event) => {
    const button = (event.target as Element).closest("button");
    if (button?.form && button.type === "submit") submit(button.form, event);
  });
  element.addEventListener("keydown", (event) => {
    const { target, key, isComposing, defaultPrevented } = event;
    const form = target instanceof HTMLInputElement ? target.form : null;
    if (!form || key !== "Enter" || isComposing || defaultPrevented) return;
    // With a button, Enter clicks it.
    if (![...form.querySelectorAll("button")].some(({ type }) => type === "submit"))
      submit(form, event);
  });
}
