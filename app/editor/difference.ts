import type { ChangeSpec } from "@codemirror/state";

function trimmed(before: string, after: string, offset: number): ChangeSpec[] {
  if (before === after) return [];
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let end = 0;
  while (end < shortest - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  const insert = after.slice(start, after.length - end);
  return [{ from: offset + start, to: offset + before.length - end, insert }];
}

/** Small changes that turn one text into the other, so that the cursor and the view stay put. */
export function difference(before: string, after: string): ChangeSpec[] {
  const oldLines = before.split("\n");
  const newLines = after.split("\n");
  if (oldLines.length !== newLines.length) return trimmed(before, after, 0);
  let offset = 0;
  return oldLines.flatMap((line, index) => {
    const changes = trimmed(line, newLines[index] ?? "", offset);
    offset += line.length + 1;
    return changes;
  });
}
