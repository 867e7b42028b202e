import { useDesigner } from "./designer";
import { Brand } from "./Header";
import { FileButton } from "./ui/fields";
import { Icon } from "./ui/Icon";

/** The page until a file is open. */
export function Welcome() {
  const { designer, state } = useDesigner();
  const example = (name: string, withMap: boolean) => () => designer.openExample(name, withMap).catch(designer.report);

  return (
    <>
      <header class="top">
        <Brand />
      </header>
      <main class="welcome">
        <h2>Turn XML into tables</h2>
        <p class="muted">Open a file, click what you want, and see the rows as you go.</p>
        <div class="drop-zone">
          <span class="emblem">
            <Icon name="upload" />
          </span>
          <h3>{state.opening ? `Opening ${state.opening}…` : "Drop an XML file here"}</h3>
          {state.opening ? (
            <progress aria-label="Opening" />
          ) : (
            <FileButton class="primary" onPick={designer.open}>
              Choose a file
            </FileButton>
          )}
          <p class="muted">
            It may be compressed. To open a large one without copying it, run <code>xmlrows design FILE</code>.
          </p>
        </div>
        <h3>Or try an example</h3>
        <ul class="examples">
          {state.session.examples.map(({ name, description }) => (
            <li key={name}>
              <b>{name}</b>
              <span class="muted grow">{description}</span>
              <div class="buttons">
                <button type="button" aria-label={`Build it yourself: ${name}`} onClick={example(name, false)}>
                  Build it yourself
                </button>
                <button type="button" class="quiet" aria-label={`See it done: ${name}`} onClick={example(name, true)}>
                  See it done
                </button>
              </div>
            </li>
          ))}
        </ul>
      </main>
    </>
  );
}
