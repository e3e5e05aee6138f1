// The page's token, and the role that the server gives it.

export type Role = "none" | "player" | "spectator" | "director";

/** Whom a matchmaker's ticket admits. */
export interface Ticket {
  readonly name: string;
  readonly faction: string;
}

interface RoleReply {
  readonly role: Role;
  readonly ticket?: Ticket;
  readonly refusal?: string;
}

const STORAGE_KEY = "enfilade-token";
const TOKEN_IN_ADDRESS = /^#token=(.*)$/;

/** A server with no tokens makes everyone a director. */
class Access {
  role: Role = "none";
  /** Set if the token is a good ticket. */
  ticket: Ticket | undefined;
  /** Why the token is a bad ticket, or "". */
  refusal = "";
  private token = "";

  get hasToken(): boolean {
    return this.token !== "";
  }

  get addressHasToken(): boolean {
    return TOKEN_IN_ADDRESS.test(location.hash);
  }

  /** Takes `#token=` out of the address, where it could be seen or passed on by mistake. */
  recallToken(): string {
    const given = TOKEN_IN_ADDRESS.exec(location.hash)?.[1];
    if (given === undefined) return sessionStorage.getItem(STORAGE_KEY) ?? "";
    history.replaceState(null, "", location.pathname + location.search);
    return given.replace(/%(2B|2F|3D)/gi, decodeURIComponent);
  }

  /** Asks the server what the token is worth. A good one is kept for as long as the tab. */
  async present(token: string): Promise<Role> {
    // Anything else is no token, and could not go in a header.
    this.token = token.replace(/[^\w.~+/=-]/g, "?");
    const { role, ticket, refusal = "" } = await this.ask();
    Object.assign(this, { role, ticket, refusal });
    if (this.role !== "none" && this.hasToken) sessionStorage.setItem(STORAGE_KEY, this.token);
    return this.role;
  }

  async ask(): Promise<RoleReply> {
    const response = await fetch("v1/role", { headers: this.headers() });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return (await response.json()) as RoleReply;
  }

  headers(): Record<string, string> {
    return this.hasToken ? { Authorization: `Bearer ${this.token}` } : {};
  }

  /** A WebSocket cannot be given a header. */
  subprotocols(): string[] {
    return this.hasToken ? ["enfilade", `bearer.${encodeURIComponent(this.token)}`] : [];
  }
}

export const access = new Access();
