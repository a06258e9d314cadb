// The finish of a scene's object, and colours as a scene names them.
import type { Finish } from "hazumi";
import { colorFromCss } from "hazumi/three";

const finishes: Finish[] = ["matte", "metal", "glass", "wood"];
if (finishes.length !== 4 || colorFromCss("rgb(255 0 0)")?.getHex() !== 0xff0000)
  throw new Error("the colour is not red");
