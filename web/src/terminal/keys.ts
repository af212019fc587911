const named = {
  "\r": "enter",
  "\t": "tab",
  "\x7f": "backspace",
  "\b": "backspace",
  "\x1b[3~": "delete",
  "\x1b[D": "left",
  "\x02": "left",
  "\x1b[C": "right",
  "\x06": "right",
  "\x1b[A": "older",
  "\x10": "older",
  "\x1b[B": "newer",
  "\x0e": "newer",
  "\x1b[H": "home",
  "\x01": "home",
  "\x1b[F": "end",
  "\x05": "end",
  "\x1b[1;5D": "word-left",
  "\x1b[1;3D": "word-left",
  "\x1bb": "word-left",
  "\x1b[1;5C": "word-right",
  "\x1b[1;3C": "word-right",
  "\x1bf": "word-right",
  "\x17": "cut-word",
  "\x1b\x7f": "cut-word",
  "\x15": "cut-start",
  "\x0b": "cut-end",
  "\x19": "yank",
  "\x0c": "clear",
  "\x03": "interrupt",
  "\x04": "eof",
} as const;

export type KeyName = (typeof named)[keyof typeof named] | "other";

/** A key, or plain text. The text of a key is what the keyboard sent for it. */
export interface Input {
  key?: KeyName;
  text: string;
}

/** Reads one key press, or a paste. In a paste only the line ends are keys, so a tab stays a tab. */
export function parseInput(data: string): Input[] {
  if (Object.hasOwn(named, data)) return [{ key: named[data as keyof typeof named], text: data }];
  if (data.startsWith("\x1b") || /^\p{Cc}$/u.test(data)) return [{ key: "other", text: data }];
  return data.split(/\r\n|\r|\n/).flatMap((line, index): Input[] => {
    const text = line.replace(/[^\P{Cc}\t]/gu, "");
    return [...(index > 0 ? [{ key: "enter", text: "\r" } as const] : []), ...(text ? [{ text }] : [])];
  });
}
