import type { Finding } from "../../api.ts";
import { get } from "../requests.ts";
import { useLatest } from "../use-latest.ts";

export function Findings({ count }: { count: number | null }) {
  const answer = useLatest(count ? String(count) : undefined, () => get<{ findings: Finding[] }>("findings"));
  if (count === null) return <p class="empty">Lint is off. Start with --lint warn to have the client judged.</p>;
  if (count === 0) return <p class="empty">Lint has found nothing wrong with the client.</p>;
  return (
    <ul class="scrolls cards">
      {answer?.findings.map(({ rule, message }) => (
        <li key={`${rule} ${message}`}>
          <span class="chip warning">{rule}</span>
          <p>{message}</p>
        </li>
      ))}
    </ul>
  );
}
