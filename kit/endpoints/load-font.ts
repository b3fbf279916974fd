import { textOfWord } from "../../protocol/preview/words.ts";

/** Gives a host the font that it is to start with. The complaint is the real host's, with the cause if one is known. */
export async function loadFont(
  folder: string,
  send: (line: string) => Promise<string>,
  onProblem?: (message: string) => void,
): Promise<void> {
  const [refused, why] = /^fail\s*(.*)/.exec(await send(`font ${JSON.stringify(folder)}`)) ?? [];
  if (!refused) return;
  const [, cause = ""] = /"adv" there(: .*)/s.exec(textOfWord(why)) ?? [];
  onProblem?.(`no font.json with "adv" in ${folder}${cause.replace(/\s+/g, " ")}`);
}
