// Sends clicks and keys on our own markup to Python, and keeps a stray press from deciding anything.

const DOUBLE_PRESS_MS = 350;
const EDITOR_WAIT_MS = 3000;
const ASKED_FOR = "claimdesk-asked-for";
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";
const CONTROLS = "button, a, summary";
const WRITING = ":is([class*=st-key-note-], [class*=st-key-reason-], [class*=st-key-typed-], [class*=st-key-rule-], .st-key-detail) :is(textarea, input)";
const ROWS = ".cd tr[data-pick], .cd button.entry, .cd .log tbody tr, .cd .result";
const STEPS = { j: 1, k: -1 };
const PANES = [".st-key-evidence", ".st-key-queue", ".st-key-batch", "[data-testid=stMain]"];
const SCROLLS = { arrowdown: 0.15, arrowup: -0.15, pagedown: 0.85, pageup: -0.85 };

const find = (selector) => document.querySelector(selector);
const findEditor = () => find(".st-key-editor textarea");

const cornerSize = new ResizeObserver((entries) => {
  const width = Math.max(...entries.map((entry) => entry.contentRect.width));
  if (width) document.body.style.setProperty("--corner", `${width + 12}px`);
});

let decidedAt = -Infinity;
let editorAskedAt = -Infinity;
let tabbedTo = null;
let shown = {};

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function send(element, event) {
  if (element.disabled || find(".cd .cover")) return;
  if ("needsText" in element.dataset && !find(WRITING).value.trim()) return find(WRITING).focus();
  if ("decides" in element.dataset) {
    if (event.repeat || event.timeStamp - decidedAt < DOUBLE_PRESS_MS) return;
    decidedAt = event.timeStamp;
  }
  if ("writes" in element.dataset) {
    if (findEditor() && element.ariaPressed === "true") return findEditor().focus();
    editorAskedAt = event.timeStamp;
  }
  window.claimdeskSend(element.dataset.pick);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".cd .menu[open]")) menu.open = menu.contains(except);
}

// Streamlit drops the query at each change of page, and a link to an item names no repository.
function keepRepository() {
  const name = find(".cd [data-repo]")?.dataset.repo;
  if (!name) return;
  const named = (address) => {
    const url = new URL(address);
    url.search = new URLSearchParams({ repo: name, ...Object.fromEntries(url.searchParams) });
    return url.href;
  };
  if (!new URLSearchParams(location.search).has("repo")) history.replaceState(history.state, "", named(location.href));
  for (const link of document.querySelectorAll('.cd a[href^="/?item="]')) link.href = named(link.href);
}

// The provider sends everyone back to the first page.
function returnAfterSignIn() {
  const here = location.pathname + location.search;
  if (find(".cd .door")) return here === "/" || sessionStorage.setItem(ASKED_FOR, location.href);
  const asked = find(".cd .account") && sessionStorage.getItem(ASKED_FOR);
  if (!asked) return;
  sessionStorage.removeItem(ASKED_FOR);
  location.replace(asked);
}

function onKeyInField(event) {
  const isOurs = event.target.closest(".st-key-queue, .st-key-batch, .st-key-detail") || event.target.matches(WRITING);
  const isDone = event.key === "Enter" ? isOurs && !event.shiftKey : event.key === "Escape";
  if (!isDone || event.isComposing || event.target.ariaExpanded === "true") return;
  // Leaving a field sends its text and gives the keys back to the page.
  swallow(event);
  event.target.blur();
}

// A row with a box, or one that opens nothing, takes the focus. Any other is opened.
function stepRow(by, event) {
  const rows = [...document.querySelectorAll(ROWS)];
  const stopIn = (row) =>
    row.dataset.pick ? row.querySelector("[role=checkbox]") : (row.querySelector(CONTROLS) ?? row);
  const isAt = (row) =>
    stopIn(row) ? row.contains(document.activeElement) : row.matches("[aria-current], [aria-selected=true]");
  const row = rows[Math.max(0, rows.findIndex(isAt) + by)];
  if (!row) return;
  row.scrollIntoView({ block: "nearest" });
  if (stopIn(row)) return stopIn(row).focus();
  // Enter must not go to a control of the row that was left.
  document.activeElement.blur();
  send(row, event);
}

// With nothing in focus, the browser would scroll the window, which never moves.
function scrollPane(share, event) {
  const pane = PANES.map(find).find((one) => one && one.scrollHeight > one.clientHeight + 1);
  if (!pane) return;
  swallow(event);
  pane.scrollBy({ top: share * pane.clientHeight });
}

// What is at fault may stand far down in a long claim.
function revealMarks() {
  for (const card of document.querySelectorAll(".cd .evidence > *")) {
    const [mark, box] = [card.querySelector("mark")?.getBoundingClientRect(), card.getBoundingClientRect()];
    if (mark?.bottom > box.bottom) card.scrollTop += mark.top - box.top - box.height / 2;
  }
}

// Typing then replaces what is at fault, if the wording still has it.
function focusEditor(editor, frames = 10) {
  const subject = find(".cd [data-subject]")?.dataset.subject;
  // Streamlit mounts the field empty, and fills it a frame later.
  if (subject && !editor.value && frames) return requestAnimationFrame(() => focusEditor(editor, frames - 1));
  const at = subject ? editor.value.indexOf(subject) : -1;
  editorAskedAt = -Infinity;
  editor.focus();
  if (at < 0) editor.setSelectionRange(editor.value.length, editor.value.length);
  else editor.setSelectionRange(at, at + subject.length);
}

function onKey(event) {
  if (typeof event.key !== "string") return;
  if (event.target.matches(FIELDS)) return onKeyInField(event);
  // Many keyboards need AltGr or Option for a bracket.
  const isChord = event.metaKey || (event.altKey ? !"[]".includes(event.key) : event.ctrlKey);
  if (isChord || find("[role=dialog], [role=menu], :modal")) return;
  if (find(".cd .menu[open]")) return ["Escape", "?"].includes(event.key) && closeMenus(null);
  const key = event.key.toLowerCase();
  // Someone who tabbed to a control means that control. A box is ticked with Space.
  const isControl = event.target.matches(CONTROLS) && !event.target.matches("[role=checkbox]");
  if (key === "enter" && isControl && !event.repeat) return;
  // What is typed before the editor has opened is no shortcut.
  if (event.timeStamp - editorAskedAt < EDITOR_WAIT_MS && key !== "tab") return swallow(event);
  if (SCROLLS[key] && event.target === document.body) return scrollPane(SCROLLS[key], event);
  const element = find(`.cd [data-key="${CSS.escape(key)}"]`);
  const field = (key === "/" && find("input[type=search]")) || (key === "o" && find(WRITING));
  if (!element && !field && !STEPS[key]) return;
  swallow(event);
  if (element?.matches("summary")) element.parentElement.open = true;
  else if (element) send(element, event);
  else if (field) field.focus();
  else stepRow(STEPS[key], event);
}

function onClick(event) {
  closeMenus(event.target);
  const control = event.target.closest(CONTROLS);
  // After a mouse click, Enter must accept and not press that control again.
  if (event.detail && !control?.matches("[aria-haspopup]")) control?.blur();
  const link = event.target.closest(".cd a[data-copy]");
  if (link && navigator.clipboard) {
    swallow(event);
    navigator.clipboard.writeText(link.href).then(() => (link.textContent = "Link copied"));
  }
  const element = event.target.closest(".cd [data-pick]");
  const isSelectingText = !control && String(getSelection());
  if (!element || isSelectingText) return;
  tabbedTo = event.detail ? null : element;
  send(element, event);
}

function onChange() {
  const editor = findEditor();
  const row = find(".cd .list [aria-current]");
  const item = find(".cd [data-item]")?.dataset.item;
  const corner = find(".cd .whereabouts");
  if (tabbedTo && !tabbedTo.isConnected) {
    find(`.cd button[data-pick="${CSS.escape(tabbedTo.dataset.pick)}"]`)?.focus();
    tabbedTo = null;
  }
  if (editor && editor !== shown.editor) focusEditor(editor);
  if (!editor && shown.editor) editorAskedAt = -Infinity;
  if (item !== shown.item && location.pathname === "/") {
    // st.query_params would add a step to the browser's history for every item.
    history.replaceState(history.state, "", item ? `/?item=${item}` : "/");
    requestAnimationFrame(() => find(".cd [data-item]")?.scrollIntoView({ block: "end" }));
  }
  if (item !== shown.item) requestAnimationFrame(revealMarks);
  if (row && row !== shown.row && matchMedia("(min-width: 900px)").matches) {
    requestAnimationFrame(() => row.scrollIntoView({ block: "nearest" }));
  }
  if (corner && corner !== shown.corner) cornerSize.observe(corner);
  shown = { editor, row, item, corner };
  keepRepository();
  returnAfterSignIn();
}

export default function ({ setTriggerValue }) {
  // Streamlit may call this again, with a new way to reach Python.
  const isListening = window.claimdeskSend;
  window.claimdeskSend = (pick) => setTriggerValue("pick", pick);
  if (isListening) return;
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("click", onClick, true);
  new MutationObserver(onChange).observe(document.body, { childList: true, subtree: true });
  onChange();
  document.body.dataset.listening = "";
}
