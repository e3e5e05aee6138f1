import "./style/base.css";
import "./style/hud.css";
import "./style/inspector.css";
import "./style/layout.css";
import "./style/modes.css";
import "./style/review.css";

import { App } from "./app";
import { messageOf } from "./net/calls";
import { element } from "./ui/dom";

declare global {
  /** For the browser's console, the tests and the screenshot tool. */
  var viewer: App;
}

try {
  globalThis.viewer = new App(document.body);
} catch (error) {
  const title = element("strong", "", "The viewer cannot start");
  const detail = `It needs a browser with WebGL 2. ${messageOf(error)}`;
  document.body.append(element("div", "banner panel", title, detail));
}
