// Asks for a token, if the server wants one and the page has none that it accepts.
import type { Session } from "../match/session";
import { access, type Role } from "../net/access";
import { sentence } from "../words";
import { element, setText } from "./dom";

/** The page is laid out for one role, so it starts afresh when it may have another. */
export function reloadWhenAccessChanges(session: Session): void {
  addEventListener("hashchange", () => {
    if (access.addressHasToken) location.reload();
  });
  // A browser does not say why a WebSocket was turned away. The server may be back with other tokens.
  session.statusChanged.on(({ state }) => {
    if (state !== "lost" && state !== "refused") return;
    void access
      .ask()
      .catch(() => access)
      .then(({ role }) => {
        if (role !== access.role) location.reload();
      });
  });
}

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
    else if (access.refusal) setText(problem, sentence(access.refusal));
    else if (access.hasToken) setText(problem, "The server does not know that token.");
    root.append(form);
    field.select();
    await new Promise((submitted) => form.addEventListener("submit", submitted, { once: true }));
    token = field.value.trim();
  }
}
