/** Made at build time by tools/about.ts. */
declare module "virtual:about" {
  export const version: string;
  export const notices: { title: string; text: string }[];
}
