// One Play or Watch stream on a WebSocket. It acknowledges each snapshot as it comes.
import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";
import {
  Encoding,
  PlayRequestSchema,
  PlayResponseSchema,
  WatchAcknowledgedRequestSchema,
  WatchAcknowledgedResponseSchema,
  type MatchInfo,
} from "@enfilade/proto";

import { access } from "./access";
import { SnapshotReader, type Frame } from "./snapshot_reader";

export type PlayMessage = MessageInitShape<typeof PlayRequestSchema>;

export interface Seat {
  readonly name: string;
  readonly faction: string;
  /** Takes back the body that an earlier stream had. */
  readonly resumeToken?: string;
}

export interface StreamRequest {
  readonly matchId: string;
  /** Unset, the stream watches. */
  readonly seat?: Seat;
}

export interface StreamListener {
  onMatch(info: MatchInfo): void;
  onFrame(frame: Frame): void;
  onEnd(ending: Ending): void;
}

export interface Ending {
  readonly reason: string;
  /** The WebSocket's, if it was a stream that ended. */
  readonly code?: number;
}

/** The server closes a WebSocket with 4000 more than the gRPC status. */
export const CLOSE_CODES = {
  invalidArgument: 4003,
  notFound: 4005,
  alreadyExists: 4006,
  permissionDenied: 4007,
  resourceExhausted: 4008,
  failedPrecondition: 4009,
  aborted: 4010,
  unauthenticated: 4016,
} as const;

export class Stream {
  private readonly socket: WebSocket;
  private readonly reader = new SnapshotReader();

  constructor(
    private readonly request: StreamRequest,
    private readonly listener: StreamListener,
  ) {
    const url = new URL(request.seat ? "v1/play" : "v1/watch", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new WebSocket(url, access.subprotocols());
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.open();
    this.socket.onmessage = (event: MessageEvent<ArrayBuffer>) => this.receive(event.data);
    this.socket.onclose = ({ code, reason }) => {
      listener.onEnd({ reason: reason || "the server cannot be reached", code });
    };
  }

  /** Only a player has anything to say. */
  say(message: PlayMessage): void {
    if (!this.request.seat) return;
    this.send(toBinary(PlayRequestSchema, create(PlayRequestSchema, message)));
  }

  /** The listener hears nothing more. */
  close(): void {
    this.socket.onmessage = this.socket.onclose = null;
    // Browsers report the closing of a socket that is still connecting as a fault.
    this.socket.onopen = () => this.socket.close();
    if (this.socket.readyState === WebSocket.OPEN) this.socket.close();
  }

  private open(): void {
    const { matchId, seat } = this.request;
    const common = { matchId, encoding: Encoding.COMPACT };
    if (seat) {
      this.say({ join: { ...common, ...seat, resumable: true, chained: true } });
    } else {
      const request = create(WatchAcknowledgedRequestSchema, { watch: common });
      this.send(toBinary(WatchAcknowledgedRequestSchema, request));
    }
  }

  private receive(data: ArrayBuffer): void {
    const schema = this.request.seat ? PlayResponseSchema : WatchAcknowledgedResponseSchema;
    const { kind } = fromBinary(schema, new Uint8Array(data));
    if (kind.case === "match") {
      this.reader.info = kind.value;
      this.listener.onMatch(kind.value);
    }
    if (kind.case !== "snapshot") return;
    const frame = this.reader.add(kind.value);
    if (!frame) return;
    this.acknowledge(frame.snapshot.sequence);
    this.listener.onFrame(frame);
  }

  private acknowledge(ack: number): void {
    const schema = this.request.seat ? PlayRequestSchema : WatchAcknowledgedRequestSchema;
    this.send(toBinary(schema, create(schema, { ack })));
  }

  private send(bytes: Uint8Array): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(bytes as Uint8Array<ArrayBuffer>);
  }
}
