import { HazumiError } from "../../index.js";

/** Runs `work`, and puts the component in front of the message of an error that a prop caused. */
export function naming<T>(component: string, object: { name: string } | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HazumiError || error instanceof TypeError)) throw error;
    const tag = object?.name ? `<${component} name="${object.name}">` : `<${component}>`;
    throw new HazumiError(error instanceof HazumiError ? error.code : "invalidValue", `${tag}: ${error.message}`);
  }
}
