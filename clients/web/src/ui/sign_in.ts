// Asks for a token, if the server wants one and the page has none that it accepts.
import { access, type Role } from "../net/access";
import { element, setText } from "./dom";

export async function signIn(root: HTMLElement): Promise<Role> {
  const field = Object.assign(element("input"), {
    type: "password",
    placeholder: "Token",
    ariaLabel: "Token",
  });
  const problem = element("p", "problem");
  const title = element("h1", "", "This server needs a token");
  const form = element("form", "join panel", title, field, element("button", "", "Enter"), problem);
  form.addEventListener("submit", (event) => event.preventDefault());

  let token = access.recallToken();
  for (;;) {
    const role = await access.present(token).catch(() => undefined);
    if (role && role !== "none") {
      form.remove();
      return role;
    }
    if (!role) setText(problem, "The server cannot be reached.");
    else if (access.hasToken) setText(problem, "The server does not know that token.");
    root.append(form);
    field.select();
    await new Promise((submitted) => form.addEventListener("submit", submitted, { once: true }));
    token = field.value.trim();
  }
}
