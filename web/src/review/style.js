export const sheet = new CSSStyleSheet();
sheet.replaceSync(`
:host { display: block; height: 100dvh; container-type: size; color-scheme: dark;
  background: #14161a; color: #f2f4f7; font: 14px/1.4 system-ui, sans-serif; }
[hidden] { display: none !important; }
* { box-sizing: border-box; }
:focus { outline: none; }
:focus-visible { outline: 2px solid #7ab8ff; outline-offset: -2px; }
.page { display: grid; height: 100%; grid-template: "head head" auto "stage side" minmax(0, 1fr) "bar side" auto
  / minmax(0, 1fr) clamp(316px, 28cqw, 380px); }
.row { display: flex; align-items: center; gap: 4px; }
small, .status, .empty, h2 { color: #a3abb8; }

button, select, input, textarea { border: 0; border-radius: 7px; background: none; color: inherit; font: inherit; }
button, select, input { height: 34px; }
button { display: inline-flex; align-items: center; justify-content: center; gap: 6px; flex: none; min-width: 34px; padding: 0;
  cursor: pointer; white-space: nowrap; touch-action: manipulation; }
button.text { padding: 0 10px; background: #ffffff14; }
select { min-width: 0; padding: 0 6px; background: #2a2e36; text-overflow: ellipsis; cursor: pointer; }
input, textarea { min-width: 0; padding: 6px 9px; background: #14161a; border: 1px solid #3a404b; }
svg { flex: none; width: 18px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
@media (hover: hover) { button:hover { background: #ffffff2a; } button.primary:hover { background: #ffd37a; } }
button[aria-pressed="true"] { background: #7ab8ff38; color: #bcdaff; }
button.primary { background: #ffc247; color: #201808; font-weight: 600; }
button.recording { background: #d42c2c; color: #fff; }

header { grid-area: head; min-width: 0; border-bottom: 1px solid #2a2e36; }
header .row { gap: 8px; padding: 6px 10px 6px 14px; }
h1 { margin: 0; min-width: 2em; overflow: hidden; font-size: 16px; white-space: nowrap; text-overflow: ellipsis; }
header select { max-width: 22em; }
.status { margin-left: auto; white-space: nowrap; }
.status.unsaved { color: #ffc247; }
.warning { margin: 0; padding: 6px 14px; background: #5c2420; }

.stage { grid-area: stage; position: relative; overflow: hidden; background: #3d4147; }
.stage canvas, .stage img { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: cover; }
canvas { touch-action: none; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
.stage canvas:focus-visible { outline: 1px solid #7ab8ff70; outline-offset: -1px; }
.marks { pointer-events: none; }
.marks.drawing { pointer-events: auto; cursor: crosshair; box-shadow: inset 0 0 0 2px #7ab8ff; }
progress { position: absolute; top: 50%; left: 25%; width: 50%; accent-color: #7ab8ff; }
.cameras, .pens, .caption, .message { position: absolute; display: flex; padding: 3px; border-radius: 10px; background: #1d2026e8; }
.cameras { top: 8px; right: 8px; flex-direction: column; }
.pens, .caption, .message { left: 0; right: 0; width: fit-content; max-width: calc(100% - 16px); margin: auto; }
.pens, .caption { bottom: 8px; }
.pen::before { content: ""; width: 18px; height: 18px; border-radius: 50%; background: currentColor; }
.caption { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; padding: 0 12px;
  border-block: 4px solid transparent; pointer-events: none; white-space: pre-line; overflow-wrap: anywhere; }
.message { top: 8px; right: 44px; max-width: calc(100% - 60px); align-items: center; gap: 8px; padding-left: 14px; border-left: 3px solid #ffc247; }
.message p { margin: 6px 0; max-height: 10em; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; }

.bar { grid-area: bar; min-width: 0; padding: 4px 0 6px; }
.bar canvas { display: block; width: 100%; height: 78px; cursor: ew-resize; }
.bar .row { flex-wrap: wrap; padding: 0 8px; }
.bar select { appearance: none; field-sizing: content; padding: 0 9px; }
.bar .main { width: 48px; background: #ffffff22; }
.bar .main svg { fill: currentColor; }
.counter { flex: 1; padding-left: 6px; font-size: 16px; font-variant-numeric: tabular-nums; white-space: nowrap; }

aside { grid-area: side; display: flex; flex-direction: column; min-width: 0; min-height: 0; background: #1a1d22; border-left: 1px solid #2a2e36; }
.notes { flex: 1; min-height: 0; overflow: hidden auto; padding: 8px; overflow-wrap: anywhere; }
.empty { margin: 0; padding: 16px; text-align: center; }
.notes h2 { margin: 14px 4px 6px; font-size: 13px; }
article { margin-bottom: 8px; padding: 2px 10px 4px; border: 1px solid transparent; border-radius: 9px; background: #24282f; cursor: pointer; }
article.chosen { border-color: #ffc247; }
article.resolved:not(.chosen) p { color: #a3abb8; }
button.head { width: 100%; justify-content: start; background: none; }
.head small { overflow: hidden; text-overflow: ellipsis; }
.badge { flex: none; min-width: 22px; padding: 0 4px; border-radius: 11px; background: #ffc247; color: #201808; font: bold 12px/22px system-ui, sans-serif; }
.resolved .badge { background: #7fd49a; }
.by bdi { font-weight: 600; color: #cfd5de; }
.remark p { margin: 0; white-space: pre-wrap; }
.remark button { margin: 4px 0; }
.reply { margin: 6px 0 0 4px; padding-left: 10px; border-left: 2px solid #3a404b; }
.actions { flex-wrap: wrap; gap: 0; margin-left: -7px; }
.actions button.text { height: 30px; padding: 0 7px; background: none; color: #9ccaff; font-size: 13px; }

.composer { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 8px; border-top: 1px solid #2a2e36; background: #1f232a; }
.where { min-width: 0; overflow: hidden; padding-left: 2px; font-weight: 600; white-space: nowrap; text-overflow: ellipsis; font-variant-numeric: tabular-nums; }
.composer input { flex: 0 1 8em; width: 8em; min-width: 5.5em; margin-left: auto; }
.composer input[type="number"] { flex: none; width: 4.6em; min-width: 0; margin: 0; padding-right: 2px; }
textarea { width: 100%; resize: none; field-sizing: content; min-height: 3.8em; max-height: 9em; }
.tools button.text { flex-shrink: 1; padding: 0 6px; gap: 3px; font-size: 13px; }
.tools span { overflow: hidden; }
.tools button.primary { flex: none; margin-left: auto; padding: 0 14px; }

dialog { width: min(560px, 94vw); padding: 8px 22px 18px; border: 1px solid #3a404b; border-radius: 12px; background: #1d2026; color: inherit; }
dialog h2 { flex: 1; color: inherit; }
ol { padding-left: 20px; } li { margin: 6px 0; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 3px 14px; } dt { color: #9ccaff; } dd { margin: 0; }

@media (pointer: coarse) {
  button, select, input { height: 40px; } button { min-width: 38px; } .actions button.text { height: 38px; }
  /* A phone zooms in on smaller text when it is typed in. */
  input, textarea { font-size: 16px; }
  dl { display: none; }
}
@container (max-width: 640px) {
  .page { grid-template: "head" auto "stage" minmax(110px, 6fr) "bar" auto "side" minmax(min-content, 6fr) / minmax(0, 1fr); }
  aside { border-left: 0; }
  .notes { flex: 1 1 0; contain: size; }
  header .row { gap: 6px; padding: 4px 8px; }
  header .row:has(select:not([hidden])) h1 { display: none; }
}
@container (max-width: 640px) or (max-height: 480px) {
  .bar canvas { height: 62px; }
  .bar { padding: 2px 0; }
  .bar .row { gap: 0; padding: 0 4px; }
  .bar button { min-width: 34px; }
  .bar .main { width: 44px; }
  .counter { font-size: 14px; }
  .cameras { top: 4px; right: 4px; } .cameras button { height: 36px; }
  textarea { min-height: 0; max-height: 5em; }
  .composer { gap: 4px; padding: 6px 8px; }
}
`);
