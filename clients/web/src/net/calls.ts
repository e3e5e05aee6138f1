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

/** The server answered, and said no. */
export class Refusal extends Error {}

/** The parts of a reply are joined: in binary, that is the same as reading them as one. */
export async function call<Input extends DescMessage, Output extends DescMessage>(
  method: Pick<DescMethod, "name" | "parent"> & { input: Input; output: Output },
  request: MessageInitShape<Input>,
): Promise<MessageShape<Output>> {
  const response = await fetch(`${method.parent.typeName}/${method.name}`, {
    method: "POST",
    headers: { "Content-Type": "application/x-protobuf" },
    body: toBinary(method.input, create(method.input, request)) as Uint8Array<ArrayBuffer>,
  });
  if (!response.ok) throw new Refusal(((await response.json()) as { message: string }).message);
  return fromBinary(method.output, new Uint8Array(await response.arrayBuffer()));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
