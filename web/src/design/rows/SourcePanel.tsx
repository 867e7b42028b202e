// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCount } from "../../common/format";
import type { Source, Span } from "../api";
import { call, explain } from "../client";
import { Banner } from "../ui/Banner";
import { Panel } from "./Panel";

interface Props {
  /** The map that gave the rows on show. */
  text: string;
  table: string;
  row: number;
  column: string;
}

export function SourcePanel({ text, table, row, column }: Props) {
  const [source, setSource] = useState<Source>();
  const [error, setError] = useState("");

  useEffect(() => {
    const request = new AbortController();
    setSource(undefined);
    setError("");
    call("POST /api/source", { text, table, row, column }, { signal: request.signal })
      .then(setSource)
      .catch((cause) => request.signal.aborted || setError(explain(cause)));
    return () => request.abort();
  }, [text, table, row, column]);

  const heading = (
    <>
      <h3>
        {column}, row {row + 1}
      </h3>
      <span class="muted grow">{source && placeOf(source)}</span>
    </>
  );
  return (
    <Panel label="Source XML" heading={heading}>
      <div class="source">
        {error && <Banner tone="error" text={error} />}
        {source && <Xml xml={source.xml} highlight={source.highlight} />}
      </div>
    </Panel>
  );
}

function placeOf({ file, line, xml, highlight }: Source): string {
  const linesAbove = xml.slice(0, highlight.from).split("\n").length - 1;
  return `Line ${formatCount(line + linesAbove)} of ${file}`;
}

export function Xml({ xml, highlight }: { xml: string; highlight?: Span }) {
  const mark = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    mark.current?.scrollIntoView({ block: "center" });
  }, [highlight]);
  const { from, to } = highlight ?? { from: 0, to: 0 };

  // The first line has lost its indentation, which the last one still has.
  const indent = /\n([ \t]*)[^\n]*$/.exec(xml)?.[1] ?? "";
  return (
    <pre class="xml" tabIndex={0}>
      {xml.startsWith("<") && indent}
      {xml.slice(0, from)}
      {to > from && <mark ref={mark}>{xml.slice(from, to)}</mark>}
      {xml.slice(to)}
    </pre>
  );
}
