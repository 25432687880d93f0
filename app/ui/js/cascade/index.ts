// The cascade picture, for `results/causes/picture.rs`. It and its layout library load on first use.

export async function drawCascade(
  frame: HTMLElement,
  json: string,
  selected: number | undefined,
  goesThere: boolean,
): Promise<void> {
  const picture = (await import("./picture")).pictureIn(frame);
  picture.show(json, selected);
  if (goesThere) picture.goTo(selected);
}
