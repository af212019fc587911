import { useEffect, useState } from "preact/hooks";
import { fetchJSON, messageOf, request } from "./api";

const fileName = "glassplane.kubeconfig";

interface Kubeconfig {
  id: string;
  created: string;
}

async function download(): Promise<void> {
  const response = await request("POST", "/ui/kubeconfigs");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function Kubeconfigs() {
  const [issued, setIssued] = useState<Kubeconfig[]>([]);
  const [problem, setProblem] = useState("");

  const refreshAfter = (change: Promise<unknown>) =>
    change
      .then(() => fetchJSON<Kubeconfig[]>("GET", "/ui/kubeconfigs"))
      .then((list) => {
        setIssued(list);
        setProblem("");
      })
      .catch((error) => setProblem(messageOf(error)));

  useEffect(() => void refreshAfter(Promise.resolve()), []);

  return (
    <>
      <p>
        A kubeconfig lets tools on your own computer drive this cluster, and you watch their requests here. Whoever has
        the file is the cluster's administrator until you revoke it.
      </p>
      <pre>{`export KUBECONFIG=~/Downloads/${fileName}\nkubectl get nodes`}</pre>
      <ul class="kubeconfigs">
        {issued.map(({ id, created }) => (
          <li key={id}>
            <span>Downloaded {new Date(created).toLocaleString()}</span>
            <button
              type="button"
              class="button"
              onClick={() => refreshAfter(request("DELETE", `/ui/kubeconfigs/${id}`))}
            >
              Revoke
            </button>
          </li>
        ))}
      </ul>
      <p class="problem" role="alert">
        {problem}
      </p>
      <footer>
        <button type="button" class="button primary" onClick={() => refreshAfter(download())}>
          Download a kubeconfig
        </button>
      </footer>
    </>
  );
}
