import "../common/theme.css";
import "./ui/controls.css";
import "./page.css";
import { render } from "preact";
import { App } from "./App";
import { call, explain } from "./client";
import { Designer } from "./designer";
import { Banner } from "./ui/Banner";
import { listenToWindow } from "./window";

const root = document.getElementById("app") as HTMLElement;
try {
  const designer = new Designer(await call("GET /api/session", undefined));
  listenToWindow(designer);
  render(<App designer={designer} />, root);
} catch (error) {
  render(<Banner tone="error" text={explain(error)} />, root);
}
