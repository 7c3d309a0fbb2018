import type { Random } from "./random.ts";

const moods = ["Quiet", "Windy", "Frozen", "Golden", "Misty", "Northern", "Late", "Early", "Hidden", "Open", "Dry"];
const places = ["ridge", "valley", "coast", "moor", "pass", "plateau", "dunes", "hills", "canyon", "shore", "fells"];
const filler = (
  "the path climbs past a stream and under low cloud toward an old wall where light falls on wet stone " +
  "before rain crosses from the west over heather with long views of distant water at dusk"
).split(" ");

export const title = (random: Random): string => `${random.pick(moods)} ${random.pick(places)}`;

export const slugify = (text: string): string => text.toLowerCase().replaceAll(" ", "-");

export function sentence(random: Random): string {
  const words = Array.from({ length: random.integer(8, 20) }, () => random.pick(filler));
  return `${random.pick(moods)} ${words.join(" ")}.`;
}

export const paragraph = (random: Random): string =>
  Array.from({ length: random.integer(3, 6) }, () => sentence(random)).join(" ");
