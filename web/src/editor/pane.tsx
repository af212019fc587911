import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf, report } from "../api";
import { closeDialog, confirmFirst, openDialog } from "../dialog";
import { find } from "../dom";
import { IconButton } from "../icons";
import { EnlargeButton } from "../layout";
import { useSignal } from "../signal";
import { files } from "../state";
import { Documents } from "./documents";
import { yamlEditing } from "./yaml";

function NewFile({ documents }: { documents: Documents }) {
  const [problem, setProblem] = useState("");
  const name = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    documents.create(name.current?.value.trim() ?? "").then(closeDialog, (error) => setProblem(messageOf(error)));
  };
  return (
    <form onSubmit={submit}>
      <label class="field">
        Name
        <input ref={name} required autofocus placeholder="pod.yaml" autocomplete="off" spellcheck={false} />
      </label>
      <p class="problem" role="alert">
        {problem}
      </p>
      <footer>
        <button type="submit" class="button primary">
          Create
        </button>
      </footer>
    </form>
  );
}

function Pane({ documents }: { documents: Documents }) {
  const list = useSignal(files);
  const active = useSignal(documents.active);
  const saving = useSignal(documents.saving);
  const page = useRef<HTMLDivElement>(null);
  const tabs = useRef<HTMLDivElement>(null);

  useEffect(() => page.current?.append(documents.view.dom), [documents]);
  useEffect(() => {
    const tab = tabs.current?.querySelector<HTMLElement>("[aria-pressed=true]");
    if (tab) tabs.current?.scrollTo({ left: tab.offsetLeft - 24 });
  }, [active, list?.length]);

  const confirmRemoval = () =>
    confirmFirst(`Delete ${active}?`, "Objects that you made from it stay in the cluster.", "Delete file", () => {
      if (active) documents.remove(active).catch(report);
    });

  return (
    <>
      <header class="pane-header">
        <h2 class="unseen">Editor</h2>
        <div class="tabs" ref={tabs} onWheel={(event) => tabs.current?.scrollBy(event.deltaY, 0)}>
          {list?.map(({ name }) => (
            <button key={name} type="button" aria-pressed={name === active} onClick={() => documents.open(name)}>
              {name}
            </button>
          ))}
        </div>
        <span class="saving" data-state={saving}>
          {active && saving}
        </span>
        <IconButton
          icon="plus"
          label="New file"
          onClick={() => openDialog("New file", <NewFile documents={documents} />)}
        />
        <IconButton icon="trash" label="Delete this file" disabled={!active} onClick={confirmRemoval} />
        <EnlargeButton pane="editor" />
      </header>
      <div class="page" ref={page} hidden={!active} />
      {list?.length === 0 && <p class="empty">You have no files. Make one with the + button.</p>}
    </>
  );
}

export function openEditor(first: string | undefined): Documents {
  const documents: Documents = new Documents(
    yamlEditing(() => documents.save()),
    first,
  );
  render(<Pane documents={documents} />, find("#editor"));
  return documents;
}
