import type { Asset } from "../../generated/types";
import { required, useStore } from "../project/context";

/** Copies an icon or a font into the project, and resolves to its name there. It rejects if the file cannot be used. */
export function useAddAsset(): (asset: Asset) => Promise<string> {
  const store = useStore();
  return async (asset) => required((await store.edit({ op: "addAsset", asset })).created);
}
