import { useState } from "preact/hooks";
import { request, requestJson } from "../common/http";
import type { Token } from "./api";
import { useAction, useJson } from "./hooks";
import { Dialog, Problem } from "./parts";
import { formatMoment } from "./words";

export function Tokens({ onClose }: { onClose: () => void }) {
  const { data, error, reload } = useJson<{ tokens: Token[] }>("/api/tokens");
  const [name, setName] = useState("");
  const [given, setGiven] = useState<Token>();
  const [revoking, setRevoking] = useState("");
  const [run, actionError] = useAction();

  const give = (event: Event) => {
    event.preventDefault();
    void run(async () => {
      setGiven(await requestJson<Token>(`/api/tokens?name=${encodeURIComponent(name.trim())}`, { method: "POST" }));
      setName("");
      reload();
    });
  };
  const revoke = (holder: string) =>
    run(async () => {
      await request(`/api/tokens/${encodeURIComponent(holder)}`, { method: "DELETE" });
      if (given?.name === holder) setGiven(undefined);
      setRevoking("");
      reload();
    });
  return (
    <Dialog title="Access tokens" onClose={onClose}>
      <p class="muted">A holder can upload files and sees only the jobs sent under that name.</p>
      <form class="inline" onSubmit={give}>
        <label>
          <span>Name of a person or system</span>
          <input required maxLength={64} value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        <button type="submit" class="primary">
          Give token
        </button>
      </form>
      <Problem message={actionError || error} />
      <div role="status">{given && <GivenLink key={given.token} given={given} />}</div>
      <ul class="tokens">
        {data?.tokens.map((token) => (
          <li key={token.name}>
            <bdi class="name">{token.name}</bdi>
            <span class="muted">{formatMoment(token.created)}</span>
            <button
              type="button"
              class={revoking === token.name ? "primary danger" : undefined}
              onClick={() => (revoking === token.name ? revoke(token.name) : setRevoking(token.name))}
              onBlur={() => setRevoking("")}
            >
              {revoking === token.name ? "Really revoke" : "Revoke"}
              <span class="visually-hidden"> {token.name}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function GivenLink({ given }: { given: Token }) {
  const [isCopied, setCopied] = useState(false);
  const link = `${location.origin}/?token=${given.token}`;
  return (
    <div class="inline given">
      <label>
        <span>Send this link to {given.name}. It is shown only once.</span>
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {isSecureContext && (
        <button type="button" onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}>
          {isCopied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}
