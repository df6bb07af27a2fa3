// What `build.mjs` puts in.

declare module "snowhill:payload" {
  const payload: import("./messages").Payload;
  export default payload;
}

declare module "snowhill:references" {
  /** Each picture is in base 64. */
  const references: { name: string; settings: [string, string][]; picture: string }[];
  export default references;
}
