import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { withoutScheme } from "./wording.ts";

const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  details: "M12 11v6M12 7.5v.01M12 2.5a9.5 9.5 0 100 19 9.5 9.5 0 000-19z",
  zoom: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  filters: "M4 7h16M7 12h10M10 17h4",
};

type IconButtonProps = { icon: keyof typeof ICONS; label: string; isOn?: boolean; onClick: () => void };

export function IconButton({ icon, label, isOn, onClick }: IconButtonProps) {
  return (
    <button class={`icon-button ${icon}-button`} aria-label={label} title={label} aria-pressed={isOn} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

/** The address came from a page, so it is a link only if it is a web address. */
export function WebLink({ url, text }: { url: string; text?: string | null }) {
  if (!/^https?:\/\//.test(url)) return <bdi>{url}</bdi>;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      <bdi>{text || withoutScheme(url)}</bdi>
    </a>
  );
}

export function Copyable({ words, label }: { words: readonly string[]; label: string }) {
  const text = words.join(" ");
  const [copied, setCopied] = useState("");
  const copy = () => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <div class="copyable">
      <output aria-label={label}>{words.flatMap((word) => [<code>{word}</code>, " "])}</output>
      <button onClick={copy}>{copied === text ? "Copied" : "Copy"}</button>
    </div>
  );
}

export function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="notice">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

type ChoiceProps<Key> = {
  label: string;
  options: Record<Key & string, { name: string }>;
  value: Key;
  onChange: (key: Key) => void;
};

export function Choice<Key extends string>({ label, options, value, onChange }: ChoiceProps<Key>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as Key)}>
      {Object.entries<{ name: string }>(options).map(([key, { name }]) => (
        <option value={key}>{name}</option>
      ))}
    </select>
  );
}

export function Chip({ isOn, onClick, children }: { isOn: boolean; onClick: () => void; children: ComponentChildren }) {
  return (
    <button class="chip" aria-pressed={isOn} onClick={onClick}>
      {children}
    </button>
  );
}
