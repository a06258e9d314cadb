// The studio's colours.

export const sky = "#dfe8f1";
export const highSky = "#a9c8ea";
export const ground = "#b9c4cf";
export const scenery = "#e6e4df";
export const ink = "#33374a";
export const accent = "#e2512d";

/** For bodies that the scene gives no colour. */
export const bodyColors = ["#e4572e", "#f3a712", "#29a19c", "#3d6fb6", "#8e5ba6", "#7cb454", "#e8839a"];

/** For lines over the view and in plots, which must stand out from the bodies. */
export const marks = {
  blue: "#2563d9",
  purple: "#8b3fd1",
  red: "#dc2f2f",
  orange: "#e07a00",
  green: "#119156",
  teal: "#0891a8",
  ink,
};
