import { Bird, Cat, Flower2, type LucideIcon, Pizza, Rocket, Smile, Swords } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useCall } from "../../project";
import { Button, Dialog, Segmented, TextInput } from "../../ui";
import "./adjust.css";

// prettier-ignore
const GROUPS: [label: string, icon: LucideIcon, emoji: string][] = [
  ["Beasts", Cat, "🐉 🐲 🦄 🦖 🦕 🦣 🦁 🐯 🐺 🦊 🐻 🐼 🐨 🦍 🐒 🐘 🦏 🦛 🦒 🦓 🐎 🦌 🐂 🐗 🐷 🐑 🦙 🦘 🦥 🦦 🦨 🦝 🐶 🐕 🐱 🐈 🐰 🐹 🐭 🦔"],
  ["Wings and fins", Bird, "🦅 🦉 🦇 🦜 🦚 🦩 🦢 🦆 🐓 🐣 🐧 🦤 🦈 🐳 🐬 🦭 🐙 🦑 🦀 🦞 🐡 🐠 🐟 🐊 🐢 🐍 🦎 🐸 🦂 🕷️ 🐝 🦋 🐞 🐜 🐛 🐌 🦗 🪲 🦟 🦠"],
  ["Heroes and monsters", Smile, "🧙 🧙‍♀️ 🧚 🧜‍♀️ 🧝 🧞 🧛 🧟 🧌 🦸 🦸‍♀️ 🦹 🥷 🤴 👸 💂 🕵️ 🧑‍🚀 🧑‍🔬 🧑‍🍳 🧑‍🚒 🤺 🎅 ⛄ 🤖 👽 👾 👻 💀 🎃 👹 👺 😈 🤡 💩 🤠 😎 🥳 😴 🤯"],
  ["Gear", Swords, "⚔️ 🗡️ 🛡️ 🏹 🪓 🔨 🔱 🪃 💣 🧨 🪄 🔮 🧪 📜 📖 🗝️ 👑 💍 💎 💰 🪙 🎁 🏆 🎩 🥾 🧭 🗺️ ⏳ 🔔 🕯️ 🧲 ⚙️ 🎲 🎸 🥁 ⚽ 🧸 🎈 ❤️ 💥"],
  ["Nature", Flower2, "🔥 💧 🌊 ⚡ ❄️ 🌪️ ⛈️ 🌈 ☀️ 🌙 ⭐ ✨ ☄️ 🪐 🌍 🌋 🏔️ 🏝️ 🏜️ 🪨 🌳 🌲 🌴 🌵 🍄 🍀 🌻 🌹 🌸 🍁 🌱 🐚"],
  ["Food", Pizza, "🍕 🍔 🌭 🌮 🍟 🥨 🧀 🥚 🍗 🍣 🍝 🥞 🍩 🍪 🧁 🎂 🍦 🍫 🍭 🍿 🍎 🍌 🍉 🍓 🍍 🍋 🥑 🥕 🥦 🌶️ 🌽 🥔"],
  ["Wheels and places", Rocket, "🚀 🛸 ✈️ 🚁 🪂 ⛵ 🚢 🚂 🏎️ 🚓 🚒 🚑 🚜 🚚 🚌 🏍️ 🚲 🛹 🏰 🏯 🗿 🏠 🏫 🎪 ⛺ 🎡 🏛️ 🌉 🛖 🏴‍☠️ ⚓ 🚦"],
];

/** Whether a picture's value is emoji, and not a file or a word. */
export const isEmoji = (value: string): boolean =>
  /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u.test(value) && !/[a-z.]/i.test(value);

const source = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** An emoji as it prints, which is not how this device draws it. */
export function Emoji({ emoji }: { emoji: string }): ReactElement {
  const { data, loading } = useCall("emoji", { all: [emoji] });
  return data?.[0] ? <img className="emoji" src={source(data[0])} alt="" /> : <>{!loading && emoji}</>;
}

/** Picks an emoji as a card's picture. */
export function EmojiDialog({
  onPick,
  onClose,
}: {
  onPick: (emoji: string) => void;
  onClose: () => void;
}): ReactElement {
  const [group, setGroup] = useState(GROUPS[0]![0]);
  const [typed, setTyped] = useState("");
  const all = GROUPS.find(([label]) => label === group)![2].split(" ");
  const { data, loading } = useCall("emoji", { all });
  function pick(emoji: string): void {
    onPick(emoji);
    onClose();
  }
  return (
    <Dialog title="Pick an emoji" className="emoji-dialog" onClose={onClose}>
      <div className="stack">
        <Segmented
          label="Kind of emoji"
          iconsOnly
          value={group}
          onChange={setGroup}
          options={GROUPS.map(([label, icon]) => ({ value: label, label, icon }))}
        />
        <div className="emoji-grid">
          {all.map((emoji, at) => (
            <button key={emoji} type="button" aria-label={emoji} onClick={() => pick(emoji)}>
              {!loading && data?.[at] && <img src={source(data[at])} alt="" />}
            </button>
          ))}
        </div>
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            if (isEmoji(typed)) pick(typed.trim());
          }}
        >
          <TextInput
            aria-label="Any other emoji"
            placeholder="Or type or paste any emoji"
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit" disabled={!isEmoji(typed)}>
            Use it
          </Button>
        </form>
      </div>
    </Dialog>
  );
}
