import type { ComponentChildren } from "preact";
import type { Service, Settings } from "./api";
import { formatName } from "./words";

interface Props {
  service: Service;
  settings: Settings;
  onChange: (settings: Settings) => void;
  /** Stands in for the choice of a map. */
  ownMap?: string;
  /** More fields for the end of the options. */
  children?: ComponentChildren;
}

const textOptions = [
  { key: "encoding", label: "Encoding", placeholder: "As the file says" },
  { key: "member", label: "Member of an archive", placeholder: "Every XML file" },
  { key: "delimiter", label: "Delimiter of CSV input", placeholder: "Detect" },
] as const;

export function SettingsFields({ service, settings, onChange, ownMap, children }: Props) {
  const change = (part: Partial<Settings>) => onChange({ ...settings, ...part });
  const chosen = service.maps.find(({ name }) => name === settings.map);
  const canInfer = !service.formats.includes("database");
  const automatic = canInfer ? "Uses a map that fits, or else keeps every value." : "Uses the map that fits the file.";
  return (
    <div class="settings">
      <div class="fields">
        <label>
          <span>Map</span>
          <select
            value={ownMap ? "" : (settings.map ?? "")}
            disabled={!!ownMap}
            onChange={(event) => change({ map: event.currentTarget.value, infer: false })}
          >
            <option value="">{ownMap ?? "Automatic"}</option>
            {[false, true].map((builtIn) => {
              const maps = service.maps.filter(({ built_in }) => built_in === builtIn);
              return maps.length === 0 ? null : (
                <optgroup key={builtIn} label={builtIn ? "Built in" : "This service"}>
                  {maps.map(({ name }) => (
                    <option key={name}>{name}</option>
                  ))}
                </optgroup>
              );
            })}
          </select>
        </label>
        <label>
          <span>Format</span>
          <select value={settings.format} onChange={(event) => change({ format: event.currentTarget.value })}>
            {service.formats.map((format) => (
              <option key={format} value={format}>
                {formatName(format)}
              </option>
            ))}
          </select>
        </label>
      </div>
      {!ownMap && <p class="hint">{chosen ? chosen.description : automatic}</p>}
      <details>
        <summary>More options</summary>
        <div class="fields">
          {textOptions.map(({ key, label, placeholder }) => (
            <label key={key}>
              <span>{label}</span>
              <input
                value={settings[key] ?? ""}
                placeholder={placeholder}
                onInput={(event) => change({ [key]: event.currentTarget.value })}
              />
            </label>
          ))}
          <label>
            <span>Header line of CSV input</span>
            <input
              type="number"
              min={1}
              value={settings.header_line || ""}
              placeholder="Detect"
              onInput={(event) => change({ header_line: event.currentTarget.valueAsNumber })}
            />
          </label>
          <label class="wide">
            <span>Parameters of the map</span>
            <textarea
              rows={2}
              value={settings.set?.join("\n") ?? ""}
              placeholder="NAME=VALUE, one on each line"
              onInput={(event) => change({ set: event.currentTarget.value.split("\n") })}
            />
          </label>
          <label class="wide tick">
            <input
              type="checkbox"
              checked={!!settings.salvage}
              onChange={(event) => change({ salvage: event.currentTarget.checked })}
            />
            Salvage the certain rows of a file that is cut off
          </label>
          {canInfer && (
            <label class="wide tick">
              <input
                type="checkbox"
                checked={!!settings.infer}
                onChange={(event) => change({ infer: event.currentTarget.checked, map: "" })}
              />
              Infer a map that keeps every value
            </label>
          )}
          {children}
        </div>
      </details>
    </div>
  );
}
