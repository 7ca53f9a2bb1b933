// Verdicts given on this page, and the file that carries them to the next run.

const TYPED = ["verdict", "note", "correct_term", "correct_substance"];
const judged = new Set();
let unsaved = 0;

const now = () => new Date().toISOString().replace(/\.\d+/, "");

function judge(pair, part, value) {
  pair.given = {...pair.given, [part]: value.trim(), reviewed_at: now()};
  if (value.trim()) pair[part] = value.trim();
  judged.add(pair);
  unsaved++;
  showSaving();
}

function showSaving() {
  byId("save").disabled = !judged.size;
  byId("save").classList.toggle("urgent", unsaved > 0);
  byId("save").textContent = judged.size ? `Save ${plural(judged.size, "verdict")}` : "Save verdicts";
}

// The apostrophe keeps a spreadsheet from taking a cell for a formula. The next run removes it.
const csvCell = (text = "") => `"${text.replace(/^(?=[=+\-@'\t\r\uff00-\uff3f])/, "'").replaceAll('"', '""')}"`;

function verdictFile() {
  const rows = [...judged].map(pair => [pair.post.key, pair.substance, pair.term,
    ...TYPED.map(part => pair.given[part]), byId("reviewer").value.trim(), pair.given.reviewed_at]);
  return [["key", "substance", "term", ...TYPED, "reviewer", "reviewed_at"], ...rows]
    .map(row => `${row.map(csvCell).join(",")}\n`).join("");
}

function saveVerdicts() {
  if (!judged.size || !byId("reviewer").reportValidity()) return;
  const href = URL.createObjectURL(new Blob(["\ufeff", verdictFile()], {type: "text/csv"}));
  html("a", {href, download: `verdicts-${now().replaceAll(":", "")}.csv`}).click();
  unsaved = 0;
  showSaving();
  byId("saved").hidden = false;
}

function offerSaving() {
  byId("save").addEventListener("click", saveVerdicts);
  addEventListener("beforeunload", event => unsaved && event.preventDefault());
  showSaving();
}
