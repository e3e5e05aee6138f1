import type { Explanation } from "@enfilade/proto";

import { Refusal } from "./calls";

export function explain(matchId: string, name: string): Promise<Explanation> {
  return Promise.reject(new Refusal(`this server cannot explain ${name} in match '${matchId}'`));
}
