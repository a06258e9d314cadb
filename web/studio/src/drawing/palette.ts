// The studio's colours.

export const sky = "#d3e1ec";
export const ground = "#e9e1d1";
export const scenery = "#d9d1c0";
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
