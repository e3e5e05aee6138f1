// The calls that take one request, over HTTP.
import {
  create,
  fromBinary,
  toBinary,
  type DescMessage,
  type DescMethod,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import { ControlService } from "@enfilade/proto";

import { access } from "./access";

const BINARY = "application/x-protobuf";

/** The server answered, and said no. */
export class Refusal extends Error {}

/** The parts of a reply are joined: in binary, that is the same as reading them as one. */
export async function call<Input extends DescMessage, Output extends DescMessage>(
  method: Pick<DescMethod, "name" | "parent"> & { input: Input; output: Output },
  request: MessageInitShape<Input>,
): Promise<MessageShape<Output>> {
  if (method.parent === ControlService && access.role !== "director") {
    throw new Refusal("this needs a director's token");
  }
  // Refusals are ordinary here, as when a soldier dies just as it is asked about, and a browser
  // would report each one that had an error status as a fault of the page.
  const response = await fetch(`${method.parent.typeName}/${method.name}?errors=200`, {
    method: "POST",
    headers: { "Content-Type": BINARY, ...access.headers() },
    body: toBinary(method.input, create(method.input, request)) as Uint8Array<ArrayBuffer>,
  });
  if (response.headers.get("Content-Type") !== BINARY) {
    throw new Refusal(((await response.json()) as { message: string }).message);
  }
  return fromBinary(method.output, new Uint8Array(await response.arrayBuffer()));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
