// scripts/mirror writes this file from hazumi/c/world.h. Do not edit it.

export interface LoadReport {
  /** False if another simulation version saved the state: it is whole, but the outcome may differ */
  exact: boolean;
}
