#include "drawing.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

using namespace hazumi;

namespace {

/// In columns, as OpenGL takes it.
std::array<double, 16> matrixOf(const Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    const Position p = pose.position;
    // clang-format off
    return {1 - 2 * (y * y + z * z), 2 * (x * y + z * w),     2 * (x * z - y * w),     0,
            2 * (x * y - z * w),     1 - 2 * (x * x + z * z), 2 * (y * z + x * w),     0,
            2 * (x * z + y * w),     2 * (y * z - x * w),     1 - 2 * (x * x + y * y), 0,
            p.x,                     p.y,                     p.z,                     1};
    // clang-format on
}

void line(Position from, Position to) {
    glVertex3d(from.x, from.y, from.z);
    glVertex3d(to.x, to.y, to.z);
}

void box(Position min, Position max) {
    for (const bool first : {false, true}) {
        for (const bool second : {false, true}) {
            const Position a = first ? max : min, b = second ? max : min;
            line({min.x, a.y, b.z}, {max.x, a.y, b.z});
            line({a.x, min.y, b.z}, {a.x, max.y, b.z});
            line({a.x, b.y, min.z}, {a.x, b.y, max.z});
        }
    }
}

}  // namespace

void beginFrame(int width, int height) {
    glViewport(0, 0, width, height);
    glClearColor(0.1f, 0.12f, 0.16f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    constexpr double top = 0.4;  // the tangent of half the field of view
    const double right = top * width / std::max(height, 1);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-right, right, -top, top, 1, 100);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslated(0, -1, -17);
    glRotated(28, 1, 0, 0);

    constexpr std::array<float, 4> toSun{0.35f, 0.8f, 0.5f, 0};
    glLightfv(GL_LIGHT0, GL_POSITION, toSun.data());
    for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL}) glEnable(feature);
}

void drawProp(const Prop& prop, const Pose& pose) {
    glPushMatrix();
    glMultMatrixd(matrixOf(pose).data());
    glColor3fv(prop.color.data());
    glBegin(GL_TRIANGLES);
    for (const std::uint32_t index : prop.surface.indices) {
        const Vec3 normal = prop.surface.normals[index], vertex = prop.surface.vertices[index];
        glNormal3f(normal.x, normal.y, normal.z);
        glVertex3f(vertex.x, vertex.y, vertex.z);
    }
    glEnd();
    glPopMatrix();
}

void drawDebug(const DebugGeometry& geometry) {
    glDisable(GL_LIGHTING);
    glDisable(GL_DEPTH_TEST);
    glBegin(GL_LINES);
    for (const DebugBody& body : geometry.bodies) {
        const Color color = body.island == 0 ? Color{0.3f, 0.45f, 0.8f} : Color{0.3f, 0.3f, 0.3f};  // grey: asleep
        glColor3fv(color.data());
        box(body.min, body.max);
    }
    glColor3f(1, 1, 1);
    for (const DebugLine& joint : geometry.joints) line(joint.from, joint.to);
    glColor3f(1, 0.2f, 0.8f);
    for (const Contact& contact : geometry.contacts) {
        const double length = std::min(0.1 + contact.normalForce / 200.0, 1.0);  // m
        const Position p = contact.point;
        const Vec3 n = contact.normal;
        line(p, {p.x + length * n.x, p.y + length * n.y, p.z + length * n.z});
    }
    glEnd();
}
