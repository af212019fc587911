// The lesson and its quiz arrive as HTML. This makes their buttons work and keeps their progress current.
import { report, request } from "./api";
import { find } from "./dom";
import { tasks } from "./state";

interface Tools {
  run(command: string, takeFocus: boolean): void;
  open(file: string): void;
}

function show(pane: HTMLElement, part: string): void {
  for (const tab of pane.querySelectorAll<HTMLElement>(".tabs [data-show]")) {
    tab.setAttribute("aria-pressed", String(tab.dataset.show === part));
    find(`#${tab.dataset.show}`).hidden = tab.dataset.show !== part;
  }
}

function countProgress(pane: HTMLElement): void {
  const count = (selector: string) => pane.querySelectorAll(selector).length;
  find("#task-count").textContent = `${count(".task[data-done]")}/${count(".task")} tasks`;
  const questions = count(".question");
  const answered = questions - count(".question[data-result=open]");
  find("#quiz-count").textContent = `${answered}/${questions}`;
  find("#score").textContent = answered > 0 ? `${count("[data-result=right]")} of ${answered} correct.` : "";
  find("#retake").hidden = answered === 0;
}

async function answer(form: HTMLFormElement): Promise<void> {
  const { question } = form.dataset;
  const option = Number(new FormData(form).get("option"));
  form.inert = true;
  try {
    form.outerHTML = await (await request("POST", "/ui/answers", { question, option })).text();
  } finally {
    form.inert = false;
  }
  find(`[data-question="${question}"]`).focus({ preventScroll: true });
}

async function retake(): Promise<void> {
  find("#questions").innerHTML = await (await request("GET", "/ui/quiz")).text();
  find("#quiz").scrollTo(0, 0);
  find("#quiz").focus();
}

export function wireLesson(tools: Tools): void {
  const pane = find("#lesson");
  const recount = () => countProgress(pane);

  pane.addEventListener("click", (event) => {
    const button = (event.target as Element).closest("button");
    const { run, open, show: part } = button?.dataset ?? {};
    if (run) tools.run(run, event.detail > 0); // A keyboard user keeps their place in the lesson.
    if (open) tools.open(open);
    if (part) show(pane, part);
    if (button?.id === "retake") retake().then(recount, report);
  });
  pane.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(event.target as HTMLFormElement).then(recount, report);
  });

  tasks.watch((states) => {
    for (const { id, done, message } of states) {
      const task = pane.querySelector(`[data-task="${id}"]`);
      if (!task) continue; // The server has a newer lesson than this page.
      task.toggleAttribute("data-done", done);
      find(".missing", task).textContent = message ?? "";
    }
    recount();
  });
}
