// Drawing with OpenGL 1.1, which needs no loader and no shaders.
#pragma once

#include "game.hpp"

/// Clears a picture of this many pixels, and sets the camera and the light.
void beginFrame(int width, int height);
void drawProp(const Prop& prop, const hazumi::Pose& pose);
/// Draws over everything else.
void drawDebug(const hazumi::DebugGeometry& geometry);
